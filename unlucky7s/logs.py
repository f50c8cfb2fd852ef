"""Keeps tokens and hands out of the log: the operator reads it, and plays too."""

import logging
import re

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


class DiscreetFormatter(logging.Formatter):
    """Works on the finished text, so that tracebacks and other libraries are covered too."""

    def format(self, record: logging.LogRecord) -> str:
        text = super().format(record)
        match = getattr(getattr(record, "request", None), "resolver_match", None)
        for value in match.kwargs.values() if match else ():
            if isinstance(value, str) and len(value) > 8:
                text = text.replace(value, "[token]")
        return hide_secrets(text)
