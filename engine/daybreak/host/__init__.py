"""The live server. docs/protocol.md says what it speaks, and docs/hosting.md how to run it.

core.py and all beneath it touch no socket and are handed their clock. server.py and reloading.py do the I/O.
"""
