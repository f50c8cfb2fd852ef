"""A released name, which has moved to `games.voice`."""

from games.voice.tips import tip_for

__all__ = ["tip_for"]
