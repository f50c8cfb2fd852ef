"""The log is for an operator who plays too: it holds no token or hand, and names a full disk."""

import logging
import re
import time

from django.conf import settings
from django.db import DatabaseError

from unlucky7s import data_folder

REPEAT_AFTER_SECONDS = 60

HIDDEN = [
    (re.compile(r"(?<=://)[^/\s:]*:[^/\s]*@"), "[password]@"),
    (re.compile(r"(?<=\w\+)[\w.=-]+(?=@)"), "[token]"),
    # A long word with a digit in it, unless it is the name of a source file.
    (re.compile(r"(?<![\w:-])(?=[\w:-]*\d)[\w:-]{20,}+(?!\.py)", re.ASCII), "[token]"),
    (re.compile(r"(?<![\w.-])\d-\d(?![\w-])|Domino\(suit=\d, value=\d\)"), "[domino]"),
]


def hide_secrets(text: str) -> str:
    for pattern, replacement in HIDDEN:
        text = pattern.sub(replacement, text)
    return text


class FullDiskFilter(logging.Filter):
    """On a full disk every write fails. One sentence a minute stands for all their tracebacks."""

    say_again_at = 0.0

    def filter(self, record: logging.LogRecord) -> bool:
        error = record.exc_info[1] if record.exc_info else None
        if not isinstance(error, DatabaseError | OSError):
            return True
        if not (settings.DATA_DIR.exists() and data_folder.is_full(settings.DATA_DIR)):
            return True
        if time.monotonic() < self.say_again_at:
            return False
        self.say_again_at = time.monotonic() + REPEAT_AFTER_SECONDS
        record.msg, record.args = data_folder.full_disk_words(settings.DATA_DIR), ()
        record.exc_info = record.exc_text = None
        return True


class DiscreetFormatter(logging.Formatter):
    """Works on the finished text, so that tracebacks and other libraries are covered too."""

    def format(self, record: logging.LogRecord) -> str:
        text = super().format(record)
        match = getattr(getattr(record, "request", None), "resolver_match", None)
        for value in match.kwargs.values() if match else ():
            if isinstance(value, str) and len(value) > 8:
                text = text.replace(value, "[token]")
        return hide_secrets(text)
