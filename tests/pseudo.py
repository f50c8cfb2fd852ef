"""A pseudo-language, which finds words that no catalogue could translate.

It is English with a mark after each word that went through gettext. Each page and mail is searched
for words with no mark, and then loses its marks, so a test reads plain English and needs no twin.
"""

import re
from html.parser import HTMLParser
from urllib.parse import quote

import pytest
from django.db.models.signals import post_init
from django.utils.translation.trans_real import DjangoTranslation

from accounts.middleware import LanguageMiddleware
from games.notifications.layout import Mail

CODE = "en-xa"
MARK = "\ue000"

_TO_MARK = re.compile(r"<[^<>]*>|&\w+;|%\(\w+\)[-+.\d]*[a-z]|%[a-z%]|\{\w*\}|([^\W\d_]+)")
_WORD = re.compile(rf"(?<!\w)[^\W\d_]{{2,}}+(?![\w{MARK}])")
_NO_WORD = re.compile(r"\S*(?:://|@)\S*|\{\w+\}|\b[A-Z0-9]{4}-[A-Z0-9]{4}\b")
_SPOKEN_ATTRIBUTES = ("alt", "aria-label", "placeholder", "title")
_UNREAD_TAGS = ("script", "style", "code", "pre", "optgroup")
_PLAYERS_FIELDS = ("name", "computer_name", "email", "text", "notes", "time_zone")
_NEVER_TRANSLATED = "Unlucky English Deutsch Español Français UTC"

_findings: dict[str, str] = {}
_players_words: set[str] = set()


@pytest.fixture
def pseudo_language(settings, monkeypatch):
    settings.LANGUAGE_CODE = CODE
    settings.LANGUAGES = [(CODE, "English"), *settings.LANGUAGES[1:]]
    # A live server has loaded its middleware already, so none can be added.
    monkeypatch.setattr(LanguageMiddleware, "__call__", _reading_pages(LanguageMiddleware.__call__))
    for name in ("gettext", "ngettext"):
        monkeypatch.setattr(DjangoTranslation, name, _marking(getattr(DjangoTranslation, name)))
    monkeypatch.setattr(Mail, "__init__", _reading_mail(Mail.__init__))
    post_init.connect(_note_players_text)
    _findings.clear()
    _players_words.clear()
    _allow(_NEVER_TRANSLATED)
    yield _findings
    post_init.disconnect(_note_players_text)
    unmarked = {word: where for word, where in _findings.items() if word not in _players_words}
    assert not unmarked, f"Not marked for translation: {unmarked}"


def _reading_pages(respond):
    def middleware(self, request):
        response = respond(self, request)
        if response.streaming or not re.search("text|json", response.get("Content-Type", "")):
            return response
        text = response.content.decode()
        if "html" in response["Content-Type"] and not request.path.startswith("/admin/"):
            _allow(" ".join(value for _, values in request.POST.lists() for value in values))
            _Reader().feed(text)
        response.content = _plain(text)
        response["Content-Length"] = len(response.content)
        return response

    return middleware


def _marking(translate):
    def marked(self, *message):
        words = translate(self, *message)
        if self.language() != CODE:
            return words
        words = words.rpartition("\x04")[2]
        return _TO_MARK.sub(lambda found: found[0] + MARK * bool(found[1]), words)

    return marked


def _reading_mail(make):
    def made(self, to, subject, text, html, *rest, **named):
        # A copy of a mail has lost its marks already.
        if MARK in html:
            _search(f"{subject}\n{text}")
            _Reader().feed(html)
        make(self, to, _plain(subject), _plain(text), _plain(html), *rest, **named)

    return made


class _Reader(HTMLParser):
    skipping = ""

    def handle_starttag(self, tag, attributes):
        self.skipping = self.skipping or (tag if tag in _UNREAD_TAGS else "")
        for name, value in attributes:
            is_for_a_script = name.startswith("data-") and re.match(r"[A-Z][a-z]+\b", value or "")
            if name in _SPOKEN_ATTRIBUTES or is_for_a_script:
                _search(value or "")

    def handle_endtag(self, tag):
        self.skipping = "" if tag == self.skipping else self.skipping

    def handle_data(self, text):
        if not self.skipping:
            _search(text)


def _search(text):
    for line in _NO_WORD.sub("", text).splitlines():
        _findings.update(dict.fromkeys(_WORD.findall(line), _plain(line).strip()[:120]))


def _note_players_text(instance, **_):
    _allow(" ".join(str(vars(instance).get(name, "")) for name in _PLAYERS_FIELDS))


def _allow(text):
    _players_words.update(re.findall(r"[^\W\d_]+", text))


def _plain(text):
    for form in (MARK, quote(MARK), "\\ue000", "\\uE000"):
        text = text.replace(form, "")
    return text
