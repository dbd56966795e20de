"""A world to play in by hand."""
