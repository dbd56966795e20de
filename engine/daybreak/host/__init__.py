"""The live server. docs/protocol.md says what it speaks, and docs/hosting.md how to run it.

core.py and all beneath it touch no socket and are handed their clock. The I/O is in server.py, and in
reloading.py with sources.py.
"""
