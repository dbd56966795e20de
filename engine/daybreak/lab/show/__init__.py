"""The resolved rules, with where each value came from."""
