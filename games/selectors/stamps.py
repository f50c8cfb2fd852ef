"""A form carries the stamp of what it showed, so that it can't overwrite what it never saw."""

import hashlib
import json


def stamp(stored: object) -> str:
    """Equal for equal values, of any kind that JSON can hold."""
    return hashlib.sha256(json.dumps(stored, sort_keys=True).encode()).hexdigest()[:12]
