"""Why a value is what it is, and why a rule ran."""
