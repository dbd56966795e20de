"""One scenario over many params and seeds."""
