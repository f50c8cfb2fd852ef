def deliver(key: str) -> None:
    """Send one notice, if it is due."""
