"""The expression language: text goes in, and functions of the typed program come out. No I/O happens here."""
