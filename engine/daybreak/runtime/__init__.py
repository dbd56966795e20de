"""A running world: its state, its time and its steps. No I/O happens here, and real time is an input."""
