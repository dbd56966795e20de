"""The typed program as one JavaScript module. The .js files here mirror the Python of the same names."""
