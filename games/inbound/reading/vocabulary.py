"""The words around a command. But for the first two, these match the output of `spelling`."""

import re


def one_of(phrases: str) -> str:
    """A pattern for any of these comma-separated whole phrases, the longest first."""
    choices = sorted(
        (" ".join(phrase.split()) for phrase in phrases.split(",")), key=len, reverse=True
    )
    return rf"(?<!\w)(?:{'|'.join(choices)})(?!\w)"


SAY = re.compile(r"(?:(?:and|then) )?say(?::|\s|$)", re.IGNORECASE)
SECOND_THOUGHT = re.compile(
    r"\W{0,3}(?:p\.? ?s|no\W{1,3}wait|wait|actually|oops|correction|scratch that|make that"
    r"|i meant?|(?:no|sorry|or)\W{1,3}(?:the )?\d)(?![a-z])",
    re.IGNORECASE,
)

GREETING = one_of("""
    hi, hello, hey, hiya, howdy, dear, greetings, morning, evening, good morning, good afternoon,
    good evening, hallo, guten tag, guten morgen, moin, bonjour, bonsoir, salut, hola, buenas,
    ciao, olá, oi, hej, hei, hoi, cześć, ahoj, привет, здравствуйте, こんにちは, 你好
""")
EVERYONE = one_of("all, yall, everyone, everybody, there, folks, guys, friends, team, again")
PLEASANTRY = one_of("""
    please, pls, plz, thanks, thank you, thx, ty, ta, cheers, sorry, apologies, good luck,
    good night, have fun, enjoy, take that, here goes, here you go, there you go, your turn,
    your move, over to you, no choice, no worries, no problem, not much choice, i have no choice,
    nice one, well played, good game, cant wait, merry christmas, happy christmas, happy new year,
    lol, haha, ha, ugh, sigh, alas,
    x, xx, xxx, xo, xoxo, danke, bitte, merci, gracias, por favor, grazie, obrigado, спасибо
""")
INTERJECTION = one_of("""
    ok, okay, alright, all right, right, well, so, yes, yeah, yep, sure, fine, oh, ah, hmm, now,
    please, pls, thanks, ugh
""")
SIGN_OFF = one_of("""
    regards, best, best regards, kind regards, warm regards, best wishes, all the best, sincerely,
    yours, love, lots of love, mit freundlichen grüssen, viele grüsse, cordialement, saludos
""")

RETRACTION = one_of("""
    wait, hold on, hang on, actually, instead, rather, scratch, strike that, oops, whoops, i mean,
    meant, correction, cancel, ignore, disregard, undo, changed? my mind, second thoughts?,
    kidding, joking, jk, never mind, nevermind, nvm, typo, mistake, wrong, make that, make it,
    change that, change it, forget that, forget it, take that back, take it back, nope, nah,
    warte, doch, lieber, plutôt, attends, espera, mejor, anzi
""")
NEGATION = one_of("""
    no, not, dont, do not, never, cant, cannot, wont, shouldnt, wouldnt, except, anything but,
    keep, keeping, avoid, stop, nein, nicht, non, pas, não, niet, nee, nej, inte, nie, не, нет
""")
HEDGE = (
    one_of("""
        maybe, perhaps, possibly, probably, might, should, could, would, think, thinking, guess,
        suppose, unsure, not sure, if, unless, whether, later, next time, next trick, next round,
        vielleicht, peut être, quizás
    """)
    + r"|\?"
)
ALTERNATIVE = one_of("or, either, otherwise, else, oder, ou, или")
ABOUT_THE_MOVE = one_of("""
    play, playing, pass, passing, lead, leads, led, plays, move, that, this, it, one, those, these,
    legal, allowed, sure, yet, possible, can
""")
# A line that ends in one of these runs on into the next.
DANGLING = one_of("""
    the, a, my, your, his, her, their, that, for, about, of, with, to, from, on, at, is, was, are,
    and, than, play, (?<!well )played, playing, plays, lead, leads, led, pass, passed, sloughed,
    have, has, had, got, hold, holding, hand, keep, kept, keeping, took
""")
SIGNATURE_WORD = one_of("""
    office, hours, hrs, open, tel, telephone, phone, mobile, cell, fax, ext, extension, room, suite,
    floor, apt, apartment, unit, flat, building, box, street, st, road, rd, avenue, ave, weekdays,
    daily, available, mon, fri, monday, friday, m f, pm, uhr, mo fr, bürozeiten, horaires,
    horario, iphone, ipad, android, galaxy, version
""")
