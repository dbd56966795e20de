"""A scenario under the base and under the tweak."""
