"""The expression language: text goes in, checked Python functions come out. No I/O happens here."""
