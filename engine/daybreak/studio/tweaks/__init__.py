"""From what the designer has typed, to a pack on top of the stack, to the lines that keep it."""
