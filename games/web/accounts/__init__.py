"""Where signing in meets the games: the outbox, and links in mail."""
