"""Plain data that every part shares: places, types, values, and the typed program."""
