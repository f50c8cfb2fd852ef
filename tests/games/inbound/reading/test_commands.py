from dataclasses import replace

import pytest

from games.engine.dominoes import FULL_SET, Domino, read_dominoes
from games.inbound.reading import vocabulary
from games.inbound.reading.commands import read_request
from games.inbound.reading.requests import (
    Doubt,
    Likely,
    Move,
    Orders,
    PlanChange,
    Question,
    Unclear,
    Verb,
    Word,
    Writer,
)

NINE_THREE = Move(read_dominoes("9-3"))
ALEX = Writer(("Alex Doe",), read_dominoes("9-7 9-3 9-1 8-7 5-0 2-1"))
LEAD = PlanChange(lead=Domino(5, 0))


def cases(text):
    """One case for each `;;` or line, with `¶` for a line break inside a case."""
    pieces = text.replace("\n", ";;").split(";;")
    return [piece.strip().replace("¶", "\n") for piece in pieces if piece.strip()]


@pytest.mark.parametrize(
    "typed",
    cases("""
    9-3 ;; 3-9 ;; 93 ;; 9 3 ;; 9/3 ;; 9:3 ;; [9|3] ;; [ 9 | 3 ] ;; 9–3 ;; 9 — 3 ;; 9\u00a03 ;; 9.3
    9-3. ;; 93. ;; 9/3! ;; "9-3" ;; *9-3* ;; ９－３ ;; ٩-٣ ;; 9\u200b-3 ;; 9️⃣3️⃣ ;; nine three
    Nine-Three ;; PLAY 9-3 ;; I'll play the 9-3 ;; I’ll play the 9-3. ;; Play: 93 ;; play¶9-3
    My move is 9-3 ;; Let's go with the 9-3 ;; OK, 9-3 ;; 9-3 it is ;; Please play 9-3
    9-3 please ;; 9-3, thanks! ;; 93 thanks ;; 9-3 😀 ;; 👍🏽 9-3 ;; 9-3 :) ;; 9-3, sorry
    Hi all,¶9-3 ;; Hi all,¶¶93 ;; Hello!¶9-3 ;; Hi¶9/3 ;; Thanks!¶9-3 ;; Good Morning Everyone¶9-3
    Sorry for the delay, 9-3 ;; Sorry for the wait!¶9-3 ;; 9-3. Good luck everyone!
    9-3, no choice ;; 9-3¶¶Thanks,¶Alex ;; 9-3¶Love,¶Alex Doe ;; 9-3¶9-3 ;; 9-3 - Alex
    I'll play the 9-3 this time ;; Nice one!¶93 ;; Here's my move:¶9-3 ;; Hi Unlucky 7s,¶9-3
    Play 9-3 for me please ;; Let's do 9-3 ;; Let's try the 9-3 ;; throw the 9-3 ;; three and nine
    Sorry I'm late, 9-3 ;; 9,3 ;; 9, 3 ;; just 9-3 ;; yes¶9-3 ;; 9 hyphen 3
    """),
)
def test_a_sure_play_as_people_type_it(typed):
    request = read_request(typed, ALEX)
    assert request in (Orders(NINE_THREE), Orders(Move(NINE_THREE.dominoes, Verb.PLAY)))


@pytest.mark.parametrize(
    "typed",
    cases("""
    9-3, sorry Bob ;; Hyvää huomenta,¶9-3 ;; Sorry I didn't answer sooner.¶9-3 ;; How are you?¶9-3
    9-3¶Can't wait for Christmas! ;; 93¶Dad ;; 9-3¶Office hours 9-5 ;; 9-3¶See you at 10:30
    9-3¶¶Alex¶12 Main Street¶06 12 34 56 78 ;; 9-3¶Alex¶Hauptstraße 12 ;; 9-3¶Alex¶Class of 99
    9-3¶Alex¶Office hours:¶9-5 or by appointment, tel 555 0100 ;; 9-3¶¶Alex Doe¶Office hours¶9-5
    9-3¶Alex¶Please think before you print this. ;; 9-3, I think ;; Bob played 9-3 ;; 9-3 ✋
    say hi¶9-3 ;; duck 9-3 ;; 9-3¶Ugh ;; 9-3 :( ;; 9-3 but ;; 9-3¶then ;; I can't follow so 9-3
    My duck is ill¶9-3 ;; Can you help with the 9-3 ;; Regards,¶9/3
    """),
)
def test_a_play_among_other_words_is_only_likely(typed):
    request = read_request(typed, ALEX)
    assert isinstance(request, Likely)
    assert (request.orders.move.dominoes, request.orders.plan) == (NINE_THREE.dominoes, None)


@pytest.mark.parametrize(
    ("typed", "leftover"),
    [
        ("Hi all. Snow again here! 9-3\nThanks,\nAlex\n1 Hill Road", "Snow again here!"),
        ("nine three and mind the ice", "and mind the ice"),
        ("9-3\nSay hello to Jo", "hello to Jo"),
        (f"9-3\nsay {'La ' * 20}la\nla la", f"{'La ' * 20}la la la"),
    ],
)
def test_leftover_words_are_kept_without_the_move_or_the_signature(typed, leftover):
    request = read_request(typed, ALEX)
    assert (request.leftover, request.orders.say) == (leftover, "")


@pytest.mark.parametrize(
    ("typed", "reason"),
    [
        ("say Who has the 9-7?", Doubt.PRIVATE_CHAT),
        ("9-3 say bye then lead 4-4", Doubt.PRIVATE_CHAT),
        ("say good luck, then duck", Doubt.PRIVATE_CHAT),
        ("Say something if you get this", Doubt.CHAT),
        ("say Ring me on 555 0100", Doubt.CHAT),
        ("For your eyes alone\nsay Hello", Doubt.CHAT),
        ("say one\ntwo", Doubt.CHAT),
    ],
)
def test_chat_that_may_not_be_meant_is_asked_about(typed, reason):
    assert read_request(typed, ALEX).reason is reason


def test_a_signature_is_accounted_for_once_it_is_known():
    signature = read_request("9-3\nThanks,\nAlex Doe\nOpen 9-5 daily", ALEX).signature
    known = replace(ALEX, signatures=frozenset([signature.digest]))
    assert signature.is_marked
    assert read_request("9-3\n\nLove,\nAlex Doe\nOpen 9-5\ndaily", known) == Orders(NINE_THREE)
    for typed in ("9-3\nHm hm\nAlex Doe\nOpen 9-5 daily", "9-3\nAlex Doe\nOpen 9-5 daily\nHm hm"):
        assert isinstance(read_request(typed, known), Likely)


@pytest.mark.parametrize(
    ("below", "is_marked"),
    [
        ("Belay that", None),
        ("Alex\nDon't send yet", None),
        ("\nBelay order", False),
        ("Alex\nBelay that", False),
        ("Alex\n\nBelay order", False),
        ("--\nHill Farm", True),
        ("\nConfidential. If it is not for you, ignore it.", True),
    ],
)
def test_what_may_become_a_signature(below, is_marked):
    signature = getattr(read_request(f"9-3\n{below}", ALEX), "signature", None)
    assert (signature and signature.is_marked) is is_marked


@pytest.mark.parametrize(
    ("question", "typed", "word"),
    [
        (Question.END, "Yes, let's finish the game now. Thanks, Alex", Word.YES),
        (Question.END, "OK, I'd like to carry on", Word.NO),
        (Question.END, "No, end it", None),
        (Question.END, "Yes\nafter this round", None),
        (Question.END, "No problem", None),
        (Question.END, "Ok", None),
        (Question.HELD, "Ok", Word.YES),
        (Question.HELD, "No, stop!", Word.NO),
        (Question.HELD, "end it", None),
    ],
)
def test_a_yes_or_no_is_sure_or_nothing(question, typed, word):
    request = read_request(typed, replace(ALEX, question=question))
    assert (request if isinstance(request, Word) else None) is word


@pytest.mark.parametrize(
    ("subject", "typed", "outcome"),
    [
        ("9-3", "", Orders),
        ("AW: 9-3", "Thanks, Alex", Orders),
        ("9-3", "Lovely day", Likely),
        ("Re: Your move in Sunday 9-3", "", Likely),
        ("Re: Your move in Sunday, round 9, trick 13", "", Unclear),
        ("Re: Sam led 9-1", "9-3", Orders),
    ],
)
def test_a_move_in_the_subject(subject, typed, outcome):
    assert isinstance(read_request(typed, ALEX, subject), outcome)


def test_another_language_is_one_more_file(tmp_path, monkeypatch):
    path = tmp_path / "eo.toml"
    path.write_text('[all]\nplay_verb = "mi ludas"\nnumber_9 = "naŭ"\nnumber_3 = "tri"', "utf-8")
    monkeypatch.setitem(vocabulary._FILES, "eo", path)
    typed = "Mi ludas naŭ tri, thanks"
    assert read_request(typed, replace(ALEX, language="eo")).move.dominoes == NINE_THREE.dominoes
    assert isinstance(read_request(typed, ALEX), Unclear)


@pytest.mark.parametrize(
    ("typed", "domino"),
    [
        ("double six", "6-6"),
        ("Double-6", "6-6"),
        ("the double blank", "0-0"),
        ("6-blank", "6-0"),
        ("blank six", "6-0"),
        ("6 blank", "6-0"),
        ("big sister", "9-7"),
        ("The Little Sister!", "8-7"),
        ("big sister (9-7)", "9-7"),
    ],
)
def test_dominoes_by_name(typed, domino):
    assert read_request(typed) == Orders(Move(read_dominoes(domino)))


@pytest.mark.parametrize("between", ["-", "", " ", "/", ":", "|", " – "])
def test_every_domino_either_way_round(between):
    for domino in FULL_SET:
        for ends in (domino, domino[::-1]):
            assert read_request(between.join(map(str, ends))) == Orders(Move((domino,)))


@pytest.mark.parametrize("word", ["", "pass ", "Pass: ", "I'll pass the ", "pass:\n"])
@pytest.mark.parametrize(
    "typed",
    cases("""
    9-7 8-7 7-7 ;; 9-7,8-7,7-7 ;; 9-7, 8-7, and 7-7. ;; 9-7¶8-7¶7-7 ;; 9-7,¶8-7¶and 7-7
    97 87 77 ;; 97¶87¶77 ;; 9 7 8 7 7 7 ;; 9/7 8/7 7/7 ;; [9|7][8|7][7|7] ;; - 9-7¶- 8-7¶- 7-7
    big sister, little sister & double seven ;; nine seven eight seven seven seven
    9-7 - 8-7 - 7-7 ;; 9-7 / 8-7 / 7-7 ;; 9-7; 8-7; 7-7 ;; 9-7¶¶8-7¶¶7-7
    9,7 8,7 7,7 ;; 97,87,77 ;; 9 7, 8 7, 7 7 ;; 1) 9-7 2) 8-7 3) 7-7 ;; 1.9-7¶2.8-7¶3.7-7
    """),
)
def test_a_pass(word, typed):
    expected = Move(read_dominoes("9-7 8-7 7-7"), Verb.PASS if word else None)
    assert read_request(word + typed) == Orders(expected)


@pytest.mark.parametrize("typed", ["9-3 9-1", "9-3 and 9-1", "9-3\n9-1"])
def test_two_dominoes_come_back_as_two(typed):
    assert read_request(typed) == Orders(Move(read_dominoes("9-3 9-1")))


@pytest.mark.parametrize(
    ("typed", "expected"),
    [
        ("Status?", Orders(wants_status=True)),
        ("Yes please!\nAlex", Word.YES),
        ("OK, end it", Word.YES),
        ("No, play on.", Word.NO),
        ("no thanks", Word.NO),
        ("UNSUBSCRIBE", Word.UNSUBSCRIBE),
        ("HELP please", Orders(wants_help=True)),
        ("say Who has  the 7-7? 😀", Orders(say="Who has  the 7-7? 😀")),
        ("Say: what a day", Orders(say="what a day")),
        ("Say good luck all\n\nAlex", Orders(say="good luck all")),
        ("9-3\nsay not the 9-2, then!", Orders(NINE_THREE, say="not the 9-2, then!")),
        ("9-3, say Sorry!", Orders(NINE_THREE, say="Sorry!")),
        ("9-3 then lead 5-0", Orders(NINE_THREE, LEAD)),
        ("9-3, lead 5-0", Orders(NINE_THREE, LEAD)),
        ("9-3\nThen I'll lead the 5-0.", Orders(NINE_THREE, LEAD)),
        ("lead 9-3 then lead 5-0", Orders(Move(NINE_THREE.dominoes, Verb.LEAD), LEAD)),
        ("then lead 5-0", Orders(plan=LEAD)),
        ("next lead 5-0", Orders(plan=LEAD)),
        ("lead 5-0 next time", Orders(plan=LEAD)),
        ("slough 9-7 8-7", Orders(plan=PlanChange(sloughs=read_dominoes("9-7 8-7")))),
        ("slough 8-7, then 9-7", Orders(plan=PlanChange(sloughs=read_dominoes("8-7 9-7")))),
        ("slough 8-7\nslough 9-7", Orders(plan=PlanChange(sloughs=read_dominoes("8-7 9-7")))),
        ("duck", Orders(plan=PlanChange(duck=True))),
        ("Duck when I can.", Orders(plan=PlanChange(duck=True))),
        ("no duck", Orders(plan=PlanChange(duck=False))),
        ("stop ducking", Orders(plan=PlanChange(duck=False))),
        ("queue 9-3", Orders(plan=PlanChange(queued=Domino(9, 3)))),
        ("follow with 8-2", Orders(plan=PlanChange(follows=(Domino(8, 2),)))),
        ("if 8s are led play 8-2", Orders(plan=PlanChange(follows=(Domino(8, 2),)))),
        ("If eights are led, play 2-8", Orders(plan=PlanChange(follows=(Domino(8, 2),)))),
        ("if 8's are led play 8-2", Orders(plan=PlanChange(follows=(Domino(8, 2),)))),
        ("clear plans", Orders(plan=PlanChange(clear=True))),
        (
            "9-3, clear my plans and duck\nslough 9-7 and 8-7 then lead 5-0",
            Orders(
                NINE_THREE,
                PlanChange(True, lead=Domino(5, 0), sloughs=read_dominoes("9-7 8-7"), duck=True),
            ),
        ),
    ],
)
def test_other_requests(typed, expected):
    assert read_request(typed, ALEX) == expected


@pytest.mark.parametrize(
    ("typed", "verb", "plan"),
    [
        ("lead 5-0", Verb.LEAD, LEAD),
        ("slough 5-0, duck", Verb.SLOUGH, PlanChange(sloughs=(Domino(5, 0),), duck=True)),
    ],
)
def test_a_bare_lead_or_slough_has_two_readings(typed, verb, plan):
    orders = read_request(typed)
    assert orders.move == Move((Domino(5, 0),), verb)
    assert orders.move.may_be_plan
    assert orders.as_plan() == Orders(plan=plan)


def test_a_plain_move_has_one_reading():
    assert read_request("9-3").as_plan() == Orders(NINE_THREE)


@pytest.mark.parametrize(
    ("typed", "reason"),
    [
        (" \n", Doubt.NOTHING_TYPED),
        ("Not the 9-3", Doubt.NEGATED),
        ("don't play 9-3", Doubt.NEGATED),
        ("9-3\nno wait, 9-1", Doubt.NEGATED),
        ("9-3?", Doubt.HEDGED),
        ("maybe 9-3", Doubt.HEDGED),
        ("9-3 or 9-1", Doubt.ALTERNATIVES),
        ("then lead 5-0, then lead 5-1", Doubt.ALTERNATIVES),
        ("lovely weather", Doubt.UNREADABLE),
        ("pass", Doubt.UNREADABLE),
        ("say", Doubt.UNREADABLE),
    ],
)
def test_the_reason_for_asking(typed, reason):
    assert read_request(typed).reason is reason


@pytest.mark.parametrize(
    "typed",
    cases("""
    anything but 9-3 ;; Not¶9-3 ;; Don't play¶¶9-3 ;; No. 9-3 ;; ❌ 9-3 ;; 9-3 🤔 ;; 9-3!?
    Can I play 9-3 ;; 9-3 if Bob plays low ;; 9-3¶if Bob plays low ;; 9-3... or 9-1
    9-3¶is that allowed? ;; Should I play this?¶9-3 ;; 9-3¶or not ;; 9-3¶no ;; 9-3¶scratch that
    9-3¶nein, 91 ;; 9-3¶sorry, 9-1 ;; 9-3 sorry 9-1 ;; 9-3¶Alex¶¶PS make it 9-1
    9-3¶Actually 9-1, I'm at the office until 10:30 ;; 9-3¶Alex¶Wait! ;; 9-3¶Alex¶Don't play that
    9-3¶say hi¶no wait, 9-1 ;; 9-3¶say hi¶9-1 ;; 9-3¶Bob has 9-7
    9-3¶I take that back ;; 9-3, thanks but no ;; 9-3¶Make It 91 ;; 9-3¶No, 91
    9-3 then 5-0 ;; if 8s are led play 9-3 ;; duck, no duck ;; slough 9-7¶8-7 ;; play 9-3¶pass 9-1
    9-3¶next time ;; if 9s are led¶play 9-3 ;; 9:30 ;; 9/3/2026 ;; 2026-09-03 ;; 09-03 ;; 10-3
    555-0100 ;; 06 12 34 56 78 ;; +44 ;; $93 ;; 93% ;; 9 ;; 93@example.test ;; 9² ;; ½ ;; no one
    one ;; I'm 88 ;; I am 93 ;; 9-3, love 9-1 ;; 1,000 ;; no¶9-3 ;; duck¶from Tuesday
    Would 9-3 win ;; 9-4, to save my 9-3
    yes¶actually no ;; yes or no
    """),
)
def test_what_gets_a_question(typed):
    assert isinstance(read_request(typed, ALEX), Unclear)
