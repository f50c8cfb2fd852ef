"""All that a player is told, worded from facts. Pages, mail, push and webhooks only arrange it.

Words come out in the active language and time zone: a request's own, or those of `reading_as`.
"""
