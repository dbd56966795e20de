"""The typed program as Python functions. Only this folder knows Python's `ast`."""
