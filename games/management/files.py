"""Record files named on a command line."""

import sys
from pathlib import Path

from games.records import Record, RecordError, read_record

MAX_RECORD_BYTES = 5_000_000


def read_record_file(name: str) -> Record:
    """`-` is standard input."""
    try:
        with sys.stdin.buffer if name == "-" else Path(name).open("rb") as file:
            content = file.read(MAX_RECORD_BYTES + 1)
    except OSError as error:
        raise RecordError(f"cannot read the file: {error.strerror}") from None
    if len(content) > MAX_RECORD_BYTES:
        raise RecordError(f"the file is over {MAX_RECORD_BYTES // 1_000_000} MB: not a record")
    return read_record(content)
