"""The packs that ship with Daybreak, installed as `daybreak.rules`."""
