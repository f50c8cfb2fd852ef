"""A reply in another language means what its English twin does."""

import re
from dataclasses import replace
from datetime import date

import pytest
from django.utils import translation

from games.engine.dominoes import read_dominoes
from games.inbound.reading import landmarks, vocabulary
from games.inbound.reading.commands import read_request
from games.inbound.reading.requests import Likely, Orders, Question, Unclear, Word, Writer
from games.voice import times
from unlucky7s import catalogues

ALEX = Writer(("Alex",), read_dominoes("9-7 9-6 9-3 9-1 8-7 7-1 6-6 5-0"), today=date(2026, 12, 20))
LANGUAGES = catalogues.languages()
QUOTED = re.compile(r"[“„«]\s*([^“”»]*?)\s*[”“»]|<b>([^<]*)</b>")

# The English, then German, Spanish and French. `;` parts the ways to say it, and `¶` is a new line.
TWINS = """
9-3
 | neun drei; die 9-3 bitte; Hallo zusammen,¶9-3¶¶Liebe Grüße¶Alex; Ja, 9-3
 | nueve tres; el 9-3, por favor; ¡Hola!¶9-3¶Un abrazo; Si, el 9-3
 | neuf trois; le 9-3 s’il te plaît !; Bonjour,¶« 9-3 »¶Bises
play 9-3
 | Ich spiele die 9-3.; 9-3 spielen
 | Juego el 9-3, gracias; Voy a jugar el nueve tres
 | Je joue le 9-3, merci; je vais jouer 9-3
7-1 | sieben eins | siete uno | sept un; sept as
6-6 | Pasch 6; Doppel-Sechs | el seis doble; doble seis | le double six
9-7 | die große Schwester | la hermana mayor | la grande sœur
pass 9-7 9-6
 | Ich gebe 9-7 und 9-6 weiter; 9-7, 9-6 weitergeben
 | Paso el 9-7 y el 9-6
 | Je passe le 9-7 et le 9-6
lead 5-0 | Ich spiele 5-0 aus | salgo con el 5-0 | J'entame le 5-0
9-3 then slough 9-7
 | 9-3 dann 9-7 abwerfen; 9-3, dann werfe ich 9-7 ab
 | 9-3 y luego descarto 9-7
 | 9-3 puis je defausse 9-7
no duck | nicht drunterbleiben | no ir por debajo | ne plus rester dessous
help | Hilfe; Hilfe! | Ayuda; ¿Ayuda? | Aide; aidez-moi
ask me | frag mich | preguntame | Demande-moi
yes | Ja, danke | Sí; si; si gracias | Oui merci
no | Nein danke | No, gracias | Non merci
sit out | Ich setze aus | descanso | je fais une pause
deal me in | Ja, bin dabei! | ¡Sí, me apunto! | Oui, je participe
unsubscribe | abmelden | darme de baja | me désabonner
back | bin wieder da; zurueck | ya he vuelto | Je suis de retour
away until 5 Jan
 | Ich bin bis zum 5. Januar weg; abwesend bis 5.1.
 | Estoy fuera hasta el 5 de enero; ausente hasta el 5/1
 | Je suis absente jusqu'au 5 janvier; absent jusqu’au 5/1
away until Friday, play for me
 | weg bis Freitag, spiel für mich
 | ausente hasta el viernes, juega por mí
 | absent jusqu’à vendredi, joue pour moi
away for two weeks | bin zwei Wochen weg | estaré fuera dos semanas | absent pendant deux semaines
"""
DOUBTED = {
    "de": """nicht 9-3; 9-3 nicht; Ich spiele nicht die 9-3; 9-3? ; 9-3 oder 9-1
        9-3¶Nein, doch nicht
        vielleicht 9-3; alles außer 9-3; falls Sam 9-1 hat, 9-3; Ich behalte die 9-3; keine 9-3""",
    "es": """no el 9-3; El 9-3 no; No juego el 9-3; ¿9-3?; 9-3 o 9-1; 9-3¶No, mejor no
        quizás 9-3; todo menos el 9-3; si juego 9-3; si 9-3; me quedo con el 9-3; ni 9-3""",
    "fr": """pas le 9-3; Je ne joue pas le 9-3; je joue pas 9-3; 9-3 ?; 9-3 ou 9-1
        9-3¶Non, attends
        peut-être 9-3; tout sauf le 9-3; si je joue 9-3; je garde le 9-3; je joue un 7; un sept""",
}


def read(typed, language="en", **writer):
    return read_request(typed.replace("¶", "\n"), replace(ALEX, language=language, **writer))


def ways(text):
    return [each.strip() for each in re.split(r"[;\n]", text)]


@pytest.mark.parametrize(
    ("english", "language", "typed"),
    [
        (english, language, typed)
        for english, *columns in (
            row.split(" | ") for row in TWINS.replace("\n |", " |").split("\n")[1:-1]
        )
        for language, column in zip(("de", "es", "fr"), columns, strict=True)
        for typed in ways(column)
    ],
)
def test_as_people_type_it(english, language, typed):
    assert isinstance(meant := read(english), Orders | Word)
    assert read(typed, language) == read(english, language) == meant


@pytest.mark.parametrize(
    ("language", "typed"), [(code, each) for code, text in DOUBTED.items() for each in ways(text)]
)
def test_a_doubt_is_neither_played_nor_held(language, typed):
    request = read(typed, language)
    assert isinstance(request, Unclear), request


@pytest.mark.parametrize(
    ("language", "typed"),
    [
        ("de", "9-3, Oma lässt grüßen"),
        ("es", "9-3, que llego tarde al cine"),
        ("fr", "9-3, il fait beau ici"),
        ("en", "Ich spiele 9-3"),
    ],
)
def test_unknown_words_hold_the_move(language, typed):
    assert isinstance(read(typed, language), Likely)


@pytest.mark.parametrize(
    ("language", "question", "yes", "no"),
    [
        ("de", Question.JOIN, "Ja, sehr gerne!", "Diesmal nicht"),
        ("es", Question.JOIN, "¡Claro, cuenta conmigo!", "Esta vez no"),
        ("fr", Question.JOIN, "Avec plaisir !", "Pas cette fois"),
        ("de", Question.HELD, "genau", "stopp"),
        ("es", Question.HELD, "vale", "alto"),
        ("fr", Question.HELD, "vas-y", "stop"),
        ("de", Question.END, "beenden", "weiterspielen"),
        ("es", Question.END, "terminar", "seguimos"),
        ("fr", Question.END, "on arrête", "on continue"),
    ],
)
def test_yes_and_no_follow_the_question(language, question, yes, no):
    assert read(yes, language, question=question) is Word.YES
    assert read(no, language, question=question) is Word.NO


def test_an_article_may_stand_before_a_date_in_figures():
    assert read("ausente hasta el 2027-01-05", "es").away.days == (date(2027, 1, 5),)


def translated(language):
    for message in catalogues.read(language):
        english, words = catalogues.forms(message.id)[0], catalogues.forms(message.string)[0]
        if english and words:
            yield message.context, english, words


def meaning(reply, language):
    with translation.override(language):
        reply = re.sub(r"%\((?:day|first|example)\)s", times.day(date(2027, 1, 5)), reply)
    request = read(re.sub(r"%\(\w+\)s", "9-3", reply), language, question=Question.HELD)
    return replace(request, say="…") if getattr(request, "say", "") else request


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_reply_that_a_catalogue_quotes_is_understood(language):
    def quoted(text):
        return ["".join(each) for each in QUOTED.findall(text)]

    tried, misread = 0, []
    for context, english, words in translated(language):
        if context == "a reply":
            asked, offered = [english], [words]
        elif re.search(r"(?i)repl|“(?:plan leads|back|play for me)”", english):
            asked, offered = quoted(english), quoted(words)
        else:
            continue
        for reply in asked:
            if isinstance(meant := meaning(reply, "en"), Orders | Word):
                tried += 1
                if meant not in [meaning(each, language) for each in offered]:
                    misread.append((reply, words))
    assert tried
    assert not misread


@pytest.mark.parametrize("language", LANGUAGES)
def test_our_own_lines_are_known_in_each_language(language):
    lines = {
        landmarks.CHOICES_LINE: r"(You can play|We will p\w+|Pass %\(count\)d of): ",
        landmarks.LAST_LINE: "Sent by Unlucky 7s",
    }
    for landmark, opening in lines.items():
        ours = [words for _, english, words in translated(language) if re.match(opening, english)]
        assert ours
        assert [each for each in ours if not landmark.match(each.replace("%(count)d", "3"))] == []


@pytest.mark.parametrize("language", LANGUAGES)
def test_each_catalogue_has_its_words_under_known_keys(language):
    words = vocabulary.vocabulary(language.lower().replace("_", "-"))
    assert len(words.languages) == 2
    extra = words.phrases.keys() - vocabulary.vocabulary().phrases.keys()
    assert extra <= {"day_first", "double_after", "away_after"}
