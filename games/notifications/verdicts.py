"""What a mail server's refusal means, whether it is said at once, in a bounce or in a report.

A refusal is put down to the recipient only on evidence, and evidence against the site outweighs it.
"""

import re
from enum import StrEnum


class Verdict(StrEnum):
    NO_SUCH_MAILBOX = "no-such-mailbox"
    MAILBOX_REFUSES = "mailbox-refuses"
    MAILBOX_BUSY = "mailbox-busy"
    SITE_REFUSED = "site-refused"
    SERVER_BUSY = "server-busy"
    UNCLEAR = "unclear"


# An address, a link or a host name may hold any word.
_NAME = re.compile(r"[@/]|[a-z0-9]\.[a-z]{2}")
_STATUS = re.compile(r"(?<![\d.])[45]\.\d\.\d{1,3}(?!\.?\d)")
_REPLY_CODE = re.compile(r"(?<![\w.])[45][0-5]\d(?![\w.])")


def _evidence(statuses: str, words: str) -> re.Pattern[str]:
    """Statuses are those of RFC 3463, less their first digit."""
    return re.compile(rf"(?<![\d.])[45]\.(?:{statuses})(?!\.?\d)|\b(?:{words})\b", re.VERBOSE)


_POLICY = re.compile(r"(?<![\d.])[45]\.7\.\d")
_ABOUT_THE_SITE = _evidence(
    r"1\.[78] | 3\.[1-5] | 4\.5 | 6\.\d+",
    r"""(?<!to\ )sender | from\ address | mail\ from\ command | not\ verified | unverified
    | relay(?:ing)?\ (?:access|denied|not) | to\ relay | auth(?:enticat|oriz|oris)\w+
    | sending\ (?:limit|quota|rate) | for\ sending | submission\w* | daily
    | spam\w* | unsolicited | (?:block|black|deny)\ ?list\w* | blocked | reputation
    | spf | dkim | dmarc""",
)
_RECEIVES_TOO_FAST = re.compile(r"\breceiving (?:mail|messages?)\b|\breceive (?:limit|quota)")
_MAILBOX_FULL = re.compile(
    r"\b(?:(?:mailbox|inbox) .{0,20}(?:full|quota)|(?:user|recipient) .{0,20}over ?quota"
    r"|storage allocation|out of storage)\b"
)
_NO_SUCH_MAILBOX = _evidence(
    r"1\.(?:1|2|3|6|10)",
    r"""(?:user|recipient|mailbox)\ unknown | unknown\ (?:user|recipient|mailbox)
    | no\ such\ (?:user|mailbox|recipient|address) | (?:address|recipient|user)\ not\ found
    | (?:account|mailbox|user|address|recipient)\ .{0,40}does(?:\ not|n't)\ exist
    | user\ doesn't\ have\ an?\ account""",
)
_ABOUT_THE_MAILBOX = _evidence(
    r"2\.[12]",
    r"""(?:mailbox|inbox)\ (?:is\ )?(?:unavailable|disabled|inactive) | over\ ?quota
    | recipient\ address\ rejected | invalid\ recipient | domain\ (?:name\ )?not\ found""",
)
_LIKELY_THE_SITE = _evidence(r"3\.0", r"rate | limits? | quota | too\ many | throttl\w+")


def judge(answer: str, otherwise: Verdict = Verdict.UNCLEAR) -> Verdict:
    """`otherwise` is for an answer that gives no reason that we know."""
    said = " ".join(word for word in answer.split() if not _NAME.search(word)).lower()
    code = _STATUS.search(said) or _REPLY_CODE.search(said)
    is_temporary = code is not None and code[0].startswith("4")
    against_the_site = Verdict.SERVER_BUSY if is_temporary else Verdict.SITE_REFUSED
    against_the_mailbox = Verdict.MAILBOX_BUSY if is_temporary else Verdict.MAILBOX_REFUSES
    if _ABOUT_THE_SITE.search(said):
        return against_the_site
    if _RECEIVES_TOO_FAST.search(said):
        return Verdict.MAILBOX_BUSY
    if _MAILBOX_FULL.search(said):
        return against_the_mailbox
    if _POLICY.search(said):
        return Verdict.UNCLEAR if _NO_SUCH_MAILBOX.search(said) else against_the_site
    if _NO_SUCH_MAILBOX.search(said):
        return Verdict.MAILBOX_BUSY if is_temporary else Verdict.NO_SUCH_MAILBOX
    if _ABOUT_THE_MAILBOX.search(said):
        return against_the_mailbox
    if _LIKELY_THE_SITE.search(said) or otherwise == Verdict.SITE_REFUSED:
        return against_the_site
    return otherwise
