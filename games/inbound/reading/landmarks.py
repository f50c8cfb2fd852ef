"""How we know our own mail when a client quotes it with no mark at all.

Every mail that invites a reply must keep these true, in its text and its HTML part:

- The first visible line starts with `FIRST_WORDS`, and the last with `LAST_WORDS`.
- The HTML is wrapped in an element whose id is `WRAPPER_ID`.
- The plain part lists the choices as `You can play: 9-3 9-1` or `Pass 3 of: 9-7 ...`.

Each file in `languages` gives the last words and those labels as its catalogue translates them.

A line that is a command and nothing else, pasted with no mark and none of the above, cannot be
told from typing. So an example in the plain part should share its line with other words.
"""

import re

from games.inbound.reading.vocabulary import landmark

FIRST_WORDS = "Unlucky 7s ·"
LAST_WORDS = "Sent by Unlucky 7s"
WRAPPER_ID = "unlucky7s-mail"

# The dot may arrive as anything or nothing, but "Unlucky 7s indeed!" is a player talking.
FIRST_LINE = re.compile(r"[\W_]{0,20}(?i:unlucky\W{1,3}7s)(?! [a-z]|[!,])")
SENT_BY = landmark("sent_by").replace(" ", r"\W{1,3}")
CHOICES = landmark("choices").replace(" ", r"\s+")
LAST_LINE = re.compile(rf"[\W_]{{0,20}}{SENT_BY}\W{{1,3}}unlucky\W{{1,3}}7s", re.IGNORECASE)
CHOICES_LINE = re.compile(rf"[\W_]{{0,20}}{CHOICES}\s?:", re.IGNORECASE)
