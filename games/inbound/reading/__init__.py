"""Reads a player's reply, with no Django and no database.

`message.read_message` turns raw bytes into who wrote, to whom, and what they typed.
`commands.read_request` turns what they typed into the values in `requests`. The words that it
knows are in `languages`.
"""
