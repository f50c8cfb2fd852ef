"""Writes. Each change to a game runs inside `locking.locked_table`."""
