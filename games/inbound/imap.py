def fetch_mail() -> None:
    """Handle the replies in the mailbox."""
