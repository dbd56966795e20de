"""What an editor asks of packs and scenarios. Only `server.py` knows the protocol."""
