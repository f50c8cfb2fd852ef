"""Finds the stretches of a reply that are not quoted from other mail."""

import re
from itertools import takewhile

from games.inbound.reading.landmarks import CHOICES_LINE, FIRST_LINE, LAST_LINE
from games.inbound.reading.spelling import DOMINO, respell

_MARKED = re.compile(r"[>＞»›│]|&gt;|\|(?: |$)|[A-Z]{1,4}> ")
_LISTED = re.compile(r"\b\d-\d\b")
_ADDRESS = re.compile(r"\w@\w")
_OPEN_ADDRESS = re.compile(r"<[^<>@ ]++@[^<> ]++$")
_DATE = re.compile(r"(?<!\d)20\d\d(?!\d)|\d[./-]\d\d?[./-]\d\d")
_TIME = re.compile(r"\d[:.]\d\d")
_ATTRIBUTION_START = re.compile(
    r"(?:On|Am|Le|El|Il|Op|Em|Den|Dne|Dnia|W dniu|På|Στις|在) .{0,30}\d"
)
_WROTE = re.compile(
    r"\b(?:wrote|writes|quoting|schrieb|écrit|escribió|scritto|escreveu|schreef|skrev|kirjoitti"
    r"|napisał|pisze|napsal|írta|yazdı|scris|написала?|пишет|έγραψε|כתב|كتب|menulis|viết)\b"
    r"|写道|寫道|작성|書きました|のメッセージ",
    re.IGNORECASE,
)
_DIVIDER = re.compile(r"[-_=—‐]{2,40}+ ?\w.{0,200}[-_=—‐]{2}$")
_FORWARD = re.compile(
    r"forward|weitergeleitet|transféré|réexpédié|reenviado|inoltrato|encaminhad|doorgestuurd"
    r"|vidarebefordra|videresend|пересылаем|переадресован|転送|转发|轉寄|전달",
    re.IGNORECASE,
)
_FIELD = re.compile(r"\*?([^\W\d][\w. -]{0,24}?) ?\*?[:：](?!//)")
_FROM_LABELS = {
    *("from", "von", "de", "da", "van", "från", "fra", "od", "lähettäjä", "feladó", "kimden"),
    *("от", "від", "από", "מאת", "من", "差出人", "发件人", "寄件者", "보낸 사람", "dari", "từ"),
}
_OTHER_LABELS = {"date", "sent", "subject", "to", "datum", "gesendet", "betreff", "envoyé", "objet"}
# Some phones run the typed line and what follows it together.
_RUN_TOGETHER = re.compile(
    r"(?<=\d) ?(?=Sent from |-{4,20} ?[^\W\d]|On \w{1,9},? .{1,150}wrote:)|(?<=----)(?=From: )"
)
_WRAP_WIDTHS = range(66, 81)


def unquoted_stretches(lines: list[str]) -> list[list[str]]:
    """Of these stripped lines, the ones before, between and after the quotes."""
    lines = _mend(lines)
    stretches: list[list[str]] = [[]]
    index = 0
    while index < len(lines):
        line = lines[index]
        if _MARKED.match(line):
            _drop_attribution(stretches[-1])
            index = _after_marked_quote(lines, index)
        elif opens_unmarked_quote(lines, index):
            if _ends_attribution(line):
                stretches[-1].append(line)
            _drop_attribution(stretches[-1])
            index = _after_unmarked_quote(lines, index)
        elif LAST_LINE.match(line) or CHOICES_LINE.match(line):
            # This quote has lost its start, so anything above may belong to it.
            stretches[-1].clear()
            index = _after_unmarked_quote(lines, index)
        else:
            stretches[-1].append(line)
            index += 1
            continue
        stretches.append([])
    return stretches


def _mend(lines: list[str]) -> list[str]:
    """Undoes the line breaks that clients get wrong."""
    mended: list[str] = []
    for line in lines:
        if mended and _is_attribution_tail(mended[-1], line):
            mended[-1] += f" {line}"
        elif not _MARKED.match(line):
            mended += _RUN_TOGETHER.split(line, maxsplit=2)
        elif mended and _OPEN_ADDRESS.search(mended[-1][-100:]) and line.endswith(":"):
            mended[-1] += line  # The ">" closes an address.
        else:
            mended.append(line)
    return mended


def _is_attribution_tail(above: str, line: str) -> bool:
    """Some languages put the date last: "Unlucky 7s <...> schrieb am 3. Sept.," then "09:30:"."""
    is_open = _WROTE.search(above) and _ADDRESS.search(above) and not above.endswith(":")
    return bool(is_open and line.endswith(":") and _TIME.search(line) and not _MARKED.match(line))


def _following(lines: list[str], index: int) -> list[str]:
    return [line for line in lines[index + 1 : index + 9] if line]


def opens_unmarked_quote(lines: list[str], index: int) -> bool:
    line = lines[index]
    if not line:
        return False
    following = _following(lines, index)
    is_divider = bool(_DIVIDER.match(line))
    if _FORWARD.search(line) and (is_divider or line.endswith((":", "："))):
        return True
    if _ends_attribution(line):
        return not (following and _MARKED.match(following[0]))
    if FIRST_LINE.match(line):  # Our name may also fall at the start of a wrapped attribution.
        return not (following and lines[index + 1] and _ends_attribution(following[0]))
    if is_divider:  # A player may set words between dashes too.
        heads = (
            _label(each) or FIRST_LINE.match(each) or _MARKED.match(each) for each in following[:1]
        )
        return bool(_WROTE.search(line)) or any(heads)
    return _opens_header_block(line, following)


def _ends_attribution(line: str) -> bool:
    if line.endswith((":", "：")):
        return bool(_WROTE.search(line) or _ADDRESS.search(line))
    return bool(_WROTE.search(line) and _ADDRESS.search(line) and _DATE.search(line))


def _label(line: str) -> str:
    field = _FIELD.match(line)
    return field[1].lower() if field else ""


def _opens_header_block(line: str, following: list[str]) -> bool:
    label = _label(line)
    if not label:
        return False
    fields = [other for other in following[:4] if _label(other)]
    if label in _FROM_LABELS or label in _OTHER_LABELS:
        return bool(fields or _ADDRESS.search(line))
    return bool(_ADDRESS.search(line)) and any(map(_DATE.search, fields))


def _drop_attribution(lines: list[str]) -> None:
    """Removes "On ... wrote:" from the end, in any language and wrapped or not."""
    while lines and not lines[-1]:
        lines.pop()
    if not lines:
        return
    last = lines[-1]
    has_date = _DATE.search(last) or _TIME.search(last)
    if not (
        _ends_attribution(last)
        or (has_date and (last.endswith((":", "：")) or _ADDRESS.search(last)))
    ):
        return
    length = 1
    for count, line in enumerate(reversed(lines[-3:]), start=1):
        if not line:
            break
        if _ATTRIBUTION_START.match(line) or _DATE.search(line):
            length = count
            break
    if len(lines) > length and lines[-length - 1].endswith("<"):
        length += 1
    del lines[-length:]


def _after_marked_quote(lines: list[str], index: int) -> int:
    index += 1
    while index < len(lines) and (
        _MARKED.match(lines[index]) or _is_overflow(lines[index - 1], lines[index])
    ):
        index += 1
    return index


def _after_unmarked_quote(lines: list[str], start: int) -> int:
    """Only our last line shows where such a quote ends, and only if it quotes us directly."""
    rest = lines[start:]
    end = max((count for count, line in enumerate(rest, 1) if LAST_LINE.match(line)), default=0)
    heading = list(takewhile(lambda line: not FIRST_LINE.match(line), rest[:end]))
    authors = sum(_label(line) in _FROM_LABELS or _ends_attribution(line) for line in heading)
    has_move = any(re.search(DOMINO, respell(line)) for line in heading[1:] if not _label(line))
    is_second_hand = authors > 1 or has_move or _FORWARD.search(rest[0])
    if not end or is_second_hand or _MARKED.match(rest[end - 1]):
        return len(lines)
    return _after_marked_quote(lines, start + end - 1)


def _is_overflow(above: str, line: str) -> bool:
    """Whether a program wrapped `above` and left its tail without a mark."""
    if not line or not above.strip("> "):
        return False
    first_word = line.split()[0]
    if _LISTED.fullmatch(above.split()[-1]) and _LISTED.fullmatch(first_word):
        # An answer repeats a domino from the list, and the rest of the list does not.
        return first_word not in above and first_word[::-1] not in above
    could_not_fit = len(above) + 1 + len(first_word) > _WRAP_WIDTHS.start
    return could_not_fit and len(above) < _WRAP_WIDTHS.stop and not above.endswith((".", "!", "?"))
