"""Keeps each language's catalogue in step with the source. docs/languages.md has the commands."""

import argparse
import ast
import io
import re
import sys
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

from babel.messages import Catalog, Message
from babel.messages.extract import DEFAULT_KEYWORDS, extract
from babel.messages.pofile import read_po, write_po
from django.utils.translation.template import templatize

from unlucky7s.assets import LOCALE_DIR, TEMPLATES_DIR

_ROOT = TEMPLATES_DIR.parent
_FOLDERS = ("accounts", "games", "templates", "unlucky7s")
_KEYWORDS = {
    **DEFAULT_KEYWORDS,
    "gettext_lazy": DEFAULT_KEYWORDS["gettext"],
    "gettext_noop": DEFAULT_KEYWORDS["gettext"],
    "ngettext_lazy": DEFAULT_KEYWORDS["ngettext"],
    "pgettext_lazy": DEFAULT_KEYWORDS["pgettext"],
    "npgettext_lazy": DEFAULT_KEYWORDS["npgettext"],
}
_PLACEHOLDER = re.compile(r"%\(\w+\)[-+.\d]*[a-z]|%%|%[a-z]?|\{\w*\}")
# A template's words aren't escaped, so a stray quote or bracket would be markup.
_MARKUP = re.compile(r"<[^<>]*>|&\w+;|[<>\"]")


def marked_messages() -> Catalog:
    """In the order of the source, so that a translator reads each among its neighbours."""
    marked = Catalog()
    for path in sorted(path for folder in _FOLDERS for path in (_ROOT / folder).rglob("*.*")):
        if path.suffix not in (".py", ".html", ".txt"):
            continue
        place = (path.relative_to(_ROOT).as_posix(), 0)
        found = extract("python", _as_python(path), _KEYWORDS, ["Translators:"])
        for _, text, comments, context in found:
            marked.add(text, locations=[place], auto_comments=comments, context=context)
    return marked


def hidden_calls() -> Iterator[str]:
    """Python 3.11 reads an f-string as one token, so nothing inside one is extracted."""
    for path in sorted(path for folder in _FOLDERS for path in (_ROOT / folder).rglob("*.py")):
        nodes = ast.walk(ast.parse(path.read_bytes()))
        for part in (node for node in nodes if isinstance(node, ast.FormattedValue)):
            calls = (node.func for node in ast.walk(part) if isinstance(node, ast.Call))
            if any(ast.unparse(call).rpartition(".")[2] in _KEYWORDS for call in calls):
                yield f"{path.relative_to(_ROOT)}:{part.lineno}: marked inside an f-string"


def languages() -> list[str]:
    return sorted(path.parts[-3] for path in LOCALE_DIR.glob("*/LC_MESSAGES/django.po"))


def read(language: str) -> Catalog:
    with _path(language).open("rb") as file:
        return read_po(file, locale=language, abort_invalid=True)


def write(language: str, marked: Catalog, known: Catalog) -> None:
    """Writes what is `marked`, with the translations that are `known`. Nothing is guessed."""
    catalogue = Catalog(language)
    catalogue.mime_headers = [("Plural-Forms", known.plural_forms)]
    for message in filter(_is_text, marked):
        catalogue[message.id] = entry = message.clone()
        entry.string = ("",) * known.num_plurals if message.pluralizable else ""
        if (old := known.get(message.id, message.context)) and old.id == message.id:
            entry.string, entry.user_comments = old.string, old.user_comments
            entry.flags |= old.flags & {"fuzzy"}
    body = io.BytesIO()
    write_po(body, catalogue, width=0, include_lineno=False, omit_header=True)
    # Babel's own header has dates, which would change every time.
    header = (
        f'msgid ""\nmsgstr ""\n"Language: {language}\\n"\n'
        f'"Plural-Forms: {known.plural_forms}\\n"\n'
        '"Content-Type: text/plain; charset=utf-8\\n"\n\n'
    )
    _path(language).parent.mkdir(parents=True, exist_ok=True)
    _path(language).write_bytes(header.encode() + body.getvalue().rstrip() + b"\n")


def faults(marked: Catalog, catalogue: Catalog) -> Iterator[str]:
    for message in filter(_is_text, marked):
        entry = catalogue.get(message.id, message.context)
        if not entry or entry.id != message.id or entry.fuzzy or not all(forms(entry.string)):
            yield f"missing: {message.id!r}"
        elif mismatch := mismatched(entry):
            yield f"{mismatch}: {message.id!r}"
    for entry in filter(_is_text, catalogue):
        if not marked.get(entry.id, entry.context):
            yield f"stale: {entry.id!r}"


def mismatched(message: Message) -> str:
    """What a translation has lost or gained, of its placeholders and its markup."""
    sources = forms(message.id)
    allowed = {each for source in sources for each in _PLACEHOLDER.findall(source)}
    for index, words in enumerate(forms(message.string)):
        source = sources[-1 if index else 0]
        used = set(_PLACEHOLDER.findall(words))
        if wrong := (set(_PLACEHOLDER.findall(source)) - used) | (used - allowed):
            return f"placeholders differ ({' '.join(sorted(wrong))})"
        if Counter(_MARKUP.findall(source)) != Counter(_MARKUP.findall(words)):
            return "markup differs"
    return ""


def forms(text: str | tuple[str, ...] | list[str] | None) -> tuple[str, ...]:
    return tuple(text) if isinstance(text, tuple | list) else (text or "",)


def _as_python(path: Path) -> io.BytesIO:
    source = path.read_text("utf-8")
    if path.suffix != ".py":
        source = "\n".join(line.strip() for line in templatize(source).splitlines())
    return io.BytesIO(source.encode())


def _is_text(message: Message) -> bool:
    """A catalogue's header is a message too."""
    return bool(message.id)


def _path(language: str) -> Path:
    return LOCALE_DIR / language / "LC_MESSAGES" / "django.po"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("action", choices=("update", "check"))
    parser.add_argument("new", nargs="*", help="languages to start, such as it")
    arguments, marked = parser.parse_args(), marked_messages()
    if arguments.action == "update":
        for language in {*languages(), *arguments.new}:
            write(
                language, marked, read(language) if _path(language).exists() else Catalog(language)
            )
    elif hidden := list(hidden_calls()):
        sys.exit("\n".join(hidden))
    elif found := [
        f"{each}: {fault}" for each in languages() for fault in faults(marked, read(each))
    ]:
        sys.exit("\n".join([*found, "Run `make messages`, and translate what is missing."]))


if __name__ == "__main__":
    main()
