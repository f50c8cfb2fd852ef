"""How we know our own mail when a client quotes it with no mark at all.

Every mail that invites a reply must keep these true, in its text and its HTML part:

- The first visible line starts with `FIRST_WORDS`, and the last with `LAST_WORDS`.
- The HTML is wrapped in an element whose id is `WRAPPER_ID`.
- The plain part lists the choices as `You can play: 9-3 9-1` or `Pass 3 of: 9-7 ...`.

A line that is a command and nothing else, pasted with no mark and none of the above, cannot be
told from typing. So an example in the plain part should share its line with other words.
"""

import re

FIRST_WORDS = "Unlucky 7s ·"
LAST_WORDS = "Sent by Unlucky 7s"
WRAPPER_ID = "unlucky7s-mail"

# The dot may arrive as anything or nothing, but "Unlucky 7s indeed!" is a player talking.
FIRST_LINE = re.compile(r"[\W_]{0,20}(?i:unlucky\W{1,3}7s)(?! [a-z]|[!,])")
LAST_LINE = re.compile(r"[\W_]{0,20}sent\W{1,3}by\W{1,3}unlucky\W{1,3}7s", re.IGNORECASE)
CHOICES_LINE = re.compile(
    r"[\W_]{0,20}(?:you can play|we will p(?:lay|ass)|pass \d of) ?:", re.IGNORECASE
)
