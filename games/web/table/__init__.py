"""The table page, for its players and for watchers."""
