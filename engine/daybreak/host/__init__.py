"""The live server. docs/protocol.md says what it speaks, and docs/hosting.md how to run it.

core.py and all beneath it touch no socket and are handed their clock. running.py drives one core from
the event loop. server.py puts one_world.py on a socket, or lobby.py and api.py before worlds.py.
"""
