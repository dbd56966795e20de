"""The save: one SQLite file that follows a world step by step."""
