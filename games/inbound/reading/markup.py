"""Turns an HTML body into plain text, with `>` before whatever the markup says is quoted."""

import re
from collections import Counter
from html import unescape
from typing import NamedTuple

from games.inbound.reading.landmarks import FIRST_WORDS, LAST_WORDS, WRAPPER_ID

MAX_OPEN_ELEMENTS = 200

# `html.parser` takes quadratic time on unclosed tags. Here whatever opens also matches,
# to the end of the text if need be, so nothing is scanned twice.
_TOKEN = re.compile(
    r"""<!--.*?(?:-->|\Z)
    |<(?P<raw>style|script|title|xml)\b.*?(?:</(?P=raw)\s*+>|\Z)
    |<(?P<closes>/?)(?P<tag>[a-z][^\s/>]*+)
        (?P<attributes>(?:=\s*+"[^"]*+"?|=\s*+'[^']*+'?|[^>])*+)>?
    |<[!?][^>]*+>?
    |(?P<text>[^<]++|<)""",
    re.IGNORECASE | re.DOTALL | re.VERBOSE,
)
_NAMES = re.compile(r"""\b(?:id|class|name)\s?=\s?("[^"]{0,300}|'[^']{0,300}|\S{1,300})""")
_QUOTE_NAMES = re.compile(
    r"quote|forward-container|reference-message|olk_src_body|replycontainer|zmail_extra"
)
# People type inside these by accident, so they are read like the rest.
_SIGNATURE_NAMES = re.compile(r"(?:gmail_|moz-)signature|[\"'_]signature$")
# These stand before the quote, and not around it.
_DIVIDER_NAMES = re.compile(r"divrplyfwdmsg|stopspelling|zwchr")
_QUOTE_STYLE = re.compile(r"""type=["']?cite|border-left: ?(?!none|0)""")
_HIDDEN_STYLE = re.compile(r"display: ?none|line-through")
_HUGE_ENTITY = re.compile(r"&#\d{9}")

_HIDDEN = {"s", "del", "strike", "template"}
_VOID = {"br", "hr", "img", "meta", "link", "base", "input", "col", "wbr", "area"}
_PARAGRAPHS = {"p", "blockquote", "table", "pre", "h1", "h2", "h3", "h4", "h5", "h6"}
_LINES = {"div", "tr", "li", "ul", "ol", "dt", "dd", "section", "center", "address", "body"}


class _Element(NamedTuple):
    """Each flag but `is_ours` is inherited."""

    tag: str
    is_quoted: bool = False
    is_hidden: bool = False
    keeps_lines: bool = False
    is_ours: bool = False


def html_to_text(html: str) -> str:
    page = _Page()
    for token in _TOKEN.finditer(html):
        if token["text"]:
            page.write(unescape(_HUGE_ENTITY.sub("\ufffd", token["text"])))
        elif token["closes"]:
            page.close(token["tag"].lower())
        elif token["tag"]:
            if len(page.elements) > MAX_OPEN_ELEMENTS:
                break
            page.open(token["tag"].lower(), token["attributes"].lower())
    page.end_line()
    return "\n".join(page.lines)


class _Page:
    def __init__(self) -> None:
        self.elements = [_Element("")]
        self.open_tags: Counter[str] = Counter()
        self.lines: list[str] = []
        self.pieces: list[str] = []

    def write(self, text: str) -> None:
        element = self.elements[-1]
        if element.is_hidden:
            return
        first, *others = text.split("\n") if element.keeps_lines else [text]
        self.pieces.append(first)
        for line in others:
            self.end_line(even_if_empty=True)
            self.pieces.append(line)

    def end_line(self, *, even_if_empty: bool = False) -> None:
        line = " ".join("".join(self.pieces).split())
        self.pieces.clear()
        if line or even_if_empty:
            self.lines.append(f"> {line}" if self.elements[-1].is_quoted else line)

    def open(self, tag: str, attributes: str) -> None:
        parent = self.elements[-1]
        names = _NAMES.findall(attributes)
        is_quote = (
            tag == "blockquote"
            or any(map(_QUOTE_NAMES.search, names))
            or (tag == "div" and bool(_QUOTE_STYLE.search(attributes)))
        )
        element = _Element(
            tag,
            is_quoted=parent.is_quoted or is_quote,
            is_hidden=parent.is_hidden or tag in _HIDDEN or bool(_HIDDEN_STYLE.search(attributes)),
            keeps_lines=parent.keeps_lines or tag == "pre" or "pre-wrap" in attributes,
            is_ours=any(WRAPPER_ID in name for name in names),
        )
        self._separate(element, parent)
        if any(map(_DIVIDER_NAMES.search, names)):
            self._add_line("----- Original Message -----")
        elif any(map(_SIGNATURE_NAMES.search, names)):
            self._add_line("--")
        elif tag == "hr":
            self._add_line("_" * 32)
        elif tag == "br":
            self.end_line(even_if_empty=True)
        if tag not in _VOID:
            self.elements.append(element)
            self.open_tags[tag] += 1
        if element.is_ours:
            self._add_line(FIRST_WORDS)

    def close(self, tag: str) -> None:
        if not self.open_tags[tag]:
            return
        while True:
            element = self.elements[-1]
            # A stray `</font>` or `</p>` must not end the quote that was opened inside it.
            ends_quote = element.is_ours or element.is_quoted != self.elements[-2].is_quoted
            if ends_quote and element.tag != tag:
                return
            if element.is_ours:
                self._add_line(LAST_WORDS)
            self._separate(element, self.elements[-2])
            self.open_tags[element.tag] -= 1
            if self.elements.pop().tag == tag:
                return

    def _add_line(self, line: str) -> None:
        self.end_line()
        self.pieces.append(line)
        self.end_line()

    def _separate(self, element: _Element, parent: _Element) -> None:
        if element.tag in _PARAGRAPHS or element.is_quoted != parent.is_quoted:
            self.end_line()
            if self.lines and self.lines[-1]:
                self.lines.append("")
        elif element.tag in _LINES:
            self.end_line()
        elif element.tag in ("td", "th"):
            self.pieces.append(" ")
