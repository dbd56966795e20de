"""The JSON Schemas of packs and scenarios, installed as `daybreak.schemas`."""
