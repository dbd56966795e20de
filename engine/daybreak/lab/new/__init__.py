"""The folder of a new variant or game."""
