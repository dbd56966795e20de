"""Scenarios written from what was played: by a game, by `probe` or in the studio."""
