"""One module for each group of a pack's sections. Each can `declare` its names, and then `build`."""
