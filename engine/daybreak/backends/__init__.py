"""Each back end turns the typed program into something that runs. None knows the checker."""
