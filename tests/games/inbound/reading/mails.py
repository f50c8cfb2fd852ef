"""Replies in the shapes that mail programs give them, each quoting a turn mail."""

import textwrap
from email.message import EmailMessage
from html import escape

from games.inbound.reading.commands import read_request
from games.inbound.reading.message import read_message
from games.inbound.reading.requests import Orders

TURN = """\
Unlucky 7s · Sunday game

Your turn. North led 9-5, and East played 9-2.
Your hand: 9-3 9-1 8-7 8-2 7-7 7-4 6-6 6-1 5-5 5-0 4-4 4-2 3-3 3-1 2-2 2-1 2-0

You can play: 9-3 9-1

Reply with your move, such as:
9-1
9-1 then lead 5-0

Sent by Unlucky 7s to north@example.test.
"""
TURN_HTML = (
    '<div id="x_unlucky7s-mail"><p>Your turn</p>'
    "<table><tr><td>9-1</td></tr></table><p>Reply with</p><p>9-1</p></div>"
)
US = "Unlucky 7s <play@example.test>"


def marked(text, mark="> "):
    return textwrap.indent(text, mark, lambda line: True)


ATTRIBUTIONS = [
    f"On Thu, Sep 3, 2026 at 9:30 AM {US} wrote:",
    "On Thu, Sep 3, 2026 at 9:30 AM Unlucky 7s <\nplay@example.test> wrote:",
    "On Thu, Sep 3, 2026 at 9:30 AM Unlucky 7s <play@example.test\n> wrote:",
    f"On Thu, Sep 3, 2026 at 9:30 AM\n{US}\nwrote:",
    "On 9/3 at 9:30, Unlucky 7s wrote:",
    f"Am 03.09.2026 um 09:30 schrieb {US}:",
    f"Le 3 sept. 2026 à 09:30, {US} a\nécrit\u00a0:",
    f"El jue, 3 sept 2026 a las 9:30, {US} escribió:",
    f"Op 3-9-2026 om 9:30 schreef {US}:",
    f"чт, 3 сент. 2026 г. в 09:30, {US}:",
    f"2026年9月3日(木) 9:30 {US}:",
    f"{US} 于2026年9月3日周四 09:30写道：",
    f"2026. 9. 3. 오전 9:30, {US} 작성:",
    f"Ar 3 Medi 2026 am 09:30, ysgrifennodd {US}:",
    f"Quoting {US}:",
    f"{US} schrieb am Do., 3.\nSept. 2026, 09:30:",
    f"{US} schrieb am Do., 3. Sept. 2026,\n09:30:",
    "Unlucky 7s <\nplay@example.test> schrieb am Do., 3. Sept. 2026,\n09:30:",
    f"{US} ezt írta (időpont: 2026. szept. 3., Cs,\n9:30):",
]
HEADER_BLOCKS = [
    f"{'_' * 32}\nFrom: {US}\nSent: Thursday, September 3, 2026 9:30 AM\nSubject: Trick 9-3\n",
    f"-----Original Message-----\nFrom: {US}\nSent: 9/3\n",
    f"*From:* {US}\n*Date:* 9/3/2026\n",
    f"Von: {US}\nGesendet: Donnerstag, 3. September 2026 09:30\n",
    f"De\u00a0: {US}\nEnvoyé\u00a0: jeudi 3 septembre 2026\n",
    f"------------------ 原始邮件 ------------------\n发件人：{US}\n",
    f"Saatja: {US}\nSaadetud: 3. september 2026 9:30\n",
    f"---- On Thu, 03 Sep 2026 09:30 {US} wrote ----\n",
]
QUOTES = [
    *(f"{line}\n\n{marked(TURN)}" for line in ATTRIBUTIONS),
    *(f"{line}\n\n{TURN}" for line in ATTRIBUTIONS),
    *(f"{block}\n{TURN}" for block in HEADER_BLOCKS),
    marked(f"{ATTRIBUTIONS[0]}\n\n{TURN}"),
    marked(TURN, "| "),
    marked(TURN, "\t"),
    TURN,
    *(TURN.replace("·", dot) for dot in ("Â·", "?", "\ufffd", "=C2=B7", "")),
]
HTML_QUOTES = [
    TURN_HTML,
    f'<div class="gmail_quote">{escape(ATTRIBUTIONS[0])}<blockquote>{TURN_HTML}</blockquote></div>',
    f'<div>{escape(ATTRIBUTIONS[5])}<br></div><blockquote type="cite">9-1</blockquote>',
    f'<hr><div id="divRplyFwdMsg"><b>From:</b> {escape(US)}<br><b>Sent:</b> 9/3</div>{TURN_HTML}',
    '<div class="yahoo_quoted"><div>9-1</div></div>',
    '<div style="border-left: 1px solid">9-1</div>',
    "<font><blockquote></font>9-1</blockquote>",
    f"<pre>{escape(TURN)}</pre>",
]


def raw_mail(body, content_type="text/plain; charset=utf-8", headers=""):
    head = f"{headers}From: north@example.test\nTo: play+token@example.test\n"
    body = body if isinstance(body, bytes) else body.encode()
    return f"{head}Content-Type: {content_type}\n\n".encode() + body


def composed(text, **options):
    message = EmailMessage()
    message["From"] = "north@example.test"
    message.set_content(text, **options)
    return message


def move_in(raw):
    request = read_request(read_message(raw).typed)
    if isinstance(request, Orders) and request.move:
        return " ".join(map(str, request.move.dominoes))
    return None
