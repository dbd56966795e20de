"""The folder of a new variant."""
