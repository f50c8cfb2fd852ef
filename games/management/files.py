"""Records that a command reads, from a file or from standard input."""

import sys
from collections.abc import Iterator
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
    return read_limited_record(content, "file")


def read_limited_record(content: bytes, holder: str) -> Record:
    if len(content) > MAX_RECORD_BYTES:
        raise RecordError(f"the {holder} is over {MAX_RECORD_BYTES // 1_000_000} MB: not a record")
    return read_record(content)


def input_lines() -> Iterator[bytes]:
    """Each line as it arrives. One that is over the limit is cut there, and the rest skipped."""
    while line := sys.stdin.buffer.readline(MAX_RECORD_BYTES + 1):
        yield line
        while line and not line.endswith(b"\n"):
            line = sys.stdin.buffer.readline(MAX_RECORD_BYTES)
