"""Clubs. Whoever holds a club's lock never waits for a game's, so the two can't deadlock."""
