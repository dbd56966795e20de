"""The browser workbench. The modules here are its model and its server; only `pages` draws anything."""
