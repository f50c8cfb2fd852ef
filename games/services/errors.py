"""Why a write was turned down. Nothing has changed when one of these is raised."""


class RefusedError(Exception):
    """The message is a plain sentence for the player."""


class LateMoveError(RefusedError):
    """The decision that was answered has closed."""


class LimitError(RefusedError):
    """One of the stated limits was reached."""
