"""Removes what programs add around the typing: warning banners, and lines about the device.

Whatever is removed here can't stop a move, so a line goes only if it is a program's to the end.
"""

import re

from games.inbound.reading.quotes import opens_unmarked_quote

_BANNER = re.compile(
    r"\b(?:e[xk]stern|extern|esterno|esterna|extérieur|außerhalb|ausserhalb|zewnętrz|внешн|ulkoi"
    r"|outside (?:of )?(?:the|your|our|this)|originated|phishing|suspicious|untrusted|unverified"
    r"|senders?\b|attachments|click(?:ing)? (?:on )?(?:any )?links|often get e-?mail"
    r"|do not (?:click|open|reply|provide|share)|be (?:careful|cautious) with|exercise caution"
    r"|content is safe|learn why this|absender|anhänge|expéditeur|pièces jointes|remitente"
    r"|remetente|mittente|afzender|avsändare|отправител|zjqcmqry)|外部|社外|외부"
    r"|^\W{0,9}(?:caution|warning|attention|achtung|notice|security alert)\b",
    re.IGNORECASE,
)
_BANNER_TAG = re.compile(
    r"^[\[(*]{1,3}ext(?:ern\w{0,2})?(?: \w{1,9})?[\])*]{1,3}:? ?", re.IGNORECASE
)
RULE = re.compile(r"[-_=*~—– ]{2,}+$")
DEVICE = re.compile(
    r"(?:sent (?:from|with|via|using)|get (?:outlook|bluemail)|envoyé (?:de|depuis|à partir)"
    r"|enviado (?:desde|do|de)|inviato da|verzonden (?:vanaf|met|vanuit)|verstuurd vanaf"
    r"|skickat från|sendt fra|lähetetty|wysłane z|отправлено (?:с|из)|gesendet (?:von|mit)"
    r"|von meinem)\b|发自我的|從我的|iphoneから送信|나의 iphone",
    re.IGNORECASE,
)
_PRODUCT = re.compile(
    r"(?:[\s.,]|[<(]?https?://\S++|\b(?:my|mon|mi|meu|mijn|min|mojego|моего|the|for|pour|para|für"
    r"|per|voor|on|app|gesendet|iphone(?: 1\d)?|ipad|ios|android|windows(?: 1\d)?|samsung|galaxy"
    r"|pixel|huawei|blackberry|smartphone|phone|tablet|mobile|device|outlook|yahoo|aol|gmail"
    r"|proton|secure|e?mail|sparrow|spark|thunderbird)\b|에서 보냄)*+",
    re.IGNORECASE,
)


def without_banner(lines: list[str]) -> list[str]:
    """A banner is a run of opening lines that warns twice over, or once in a frame."""
    count = cues = 0
    for index, line in enumerate(lines):
        found = len(_BANNER.findall(line))
        is_framed = bool(found) and line[0] in "-=_*" and line[-1] == line[0]
        above = lines[index - 1] if cues else ""
        is_tail = len(above) > 50 and above[-1].isalpha() and line[:1].islower()
        if line and not RULE.match(line):
            is_quote = opens_unmarked_quote(lines, index) and not (is_framed and "@" not in line)
            if is_quote or not (found or is_tail) or re.search(r"(?i)\d|^say\b", line):
                break
        count, cues = index + 1, cues + found + is_framed
    return [_BANNER_TAG.sub("", line) for line in lines[count if cues > 1 else 0 :]]


def without_signature(lines: list[str]) -> list[str]:
    """Only a mail program's own. A person's is told from typing by `signatures`."""
    return [line for line in lines if not _is_about_device(line)]


def _is_about_device(line: str) -> bool:
    opening = DEVICE.match(line)
    return bool(opening and _PRODUCT.fullmatch(line[opening.end() :]))
