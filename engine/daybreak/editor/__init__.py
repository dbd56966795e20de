"""What an editor asks of packs and scenarios. Only `server.py` and `positions.py` know the protocol."""
