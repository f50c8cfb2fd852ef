"""Hints and reviews: facts about a position, as one seat knows it, for others to word."""
