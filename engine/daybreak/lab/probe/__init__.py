"""Random play in search of broken invariants, failing rules and stuck worlds."""
