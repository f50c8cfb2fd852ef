"""Turns a mail's two templates into its text and HTML."""

import re
from dataclasses import dataclass
from typing import Any

from django.template.loader import render_to_string

from accounts.models import User
from accounts.text import one_line
from games.notifications import links
from games.notifications.tokens import unsubscribe_token
from games.templatetags.dominoes import whole_names
from games.templatetags.mail import inert


@dataclass(frozen=True)
class Mail:
    """`chat_through` is the number of the last chat message that rides along."""

    to: str
    subject: str
    text: str
    html: str
    reply_to: str = ""
    in_reply_to: str = ""
    unsubscribe_url: str = ""
    chat_through: int = 0


def language_url(reader: User | None) -> str:
    """With no account, it can only change the language of the browser that opens it."""
    if reader is None:
        return links.page_url("language")
    return links.page_url("mail_language", unsubscribe_token(reader))


def lay_out(name: str, reader: User | str, subject: str, **context: Any) -> Mail:
    """`reader` is a bare address for someone who has no account."""
    # "=?" would let a name pose as an encoded word, and decode to anything.
    subject = inert(one_line(subject)).replace("=?", "= ?")
    context |= {"subject": subject, "site_url": links.page_url("home")}
    context["rules_url"] = links.page_url("rules")
    if isinstance(reader, User):
        context["numerals"] = reader.numerals
        context["unsubscribe_url"] = links.unsubscribe_url(reader)
        context["language_url"] = language_url(reader)
        context["settings_url"] = links.own_url(reader, "mail_settings")
    text = render_to_string(f"mail/{name}.txt", context)
    html = whole_names(render_to_string(f"mail/{name}.html", context), 'style="white-space:nowrap"')
    return Mail(
        to=reader.email if isinstance(reader, User) else reader,
        subject=subject,
        text=re.sub(r"\n{3,}", "\n\n", text).strip() + "\n",
        html=re.sub(r"\n\s+", "\n", html).strip(),
        unsubscribe_url=context.get("unsubscribe_url", ""),
    )
