import pytest
from babel.messages import Catalog
from django.http import HttpResponse
from django.utils.translation import gettext

from accounts.middleware import LanguageMiddleware
from unlucky7s import assets, catalogues

ENGLISH = "<b>%(name)s</b> leads."


def catalogue(messages):
    made = Catalog("de")
    for english, words in messages.items():
        made.add(english, words)
    return made


@pytest.mark.parametrize(
    ("messages", "faults"),
    [
        ({ENGLISH: "<b>%(name)s</b> spielt aus."}, []),
        ({ENGLISH: ""}, ["missing"]),
        ({"Gone.": "Weg."}, ["missing", "stale"]),
        ({ENGLISH: "<b>%(wer)s</b> spielt aus."}, ["placeholders"]),
        ({ENGLISH: "%(name)s spielt aus."}, ["markup"]),
    ],
)
def test_the_check_names_each_fault(messages, faults):
    found = catalogues.faults(catalogue({ENGLISH: ""}), catalogue(messages))
    assert [fault.split()[0].rstrip(":") for fault in found] == faults


def test_a_compiled_catalogue_is_all_that_offers_a_language(tmp_path, monkeypatch):
    for name in ("it/LC_MESSAGES/django.mo", "pt_BR/LC_MESSAGES/django.mo", "nl/django.po"):
        (tmp_path / name).parent.mkdir(parents=True)
        (tmp_path / name).touch()
    monkeypatch.setattr(assets, "LOCALE_DIR", tmp_path)
    assert [code for code, _ in assets.languages()] == ["en", "it", "pt-br"]
    assert dict(assets.languages())["it"] == "Italiano"


def test_the_pseudo_language_finds_unmarked_words(pseudo_language, rf):
    def view(request):
        return HttpResponse(f'<p title="Beware">{gettext("Saved.")} Forgotten</p>')

    page = LanguageMiddleware(view)(rf.get("/"))
    assert page.content == b'<p title="Beware">Saved. Forgotten</p>'
    assert list(pseudo_language) == ["Beware", "Forgotten"]
    pseudo_language.clear()
