"""The outbox to mail, push and webhooks."""
