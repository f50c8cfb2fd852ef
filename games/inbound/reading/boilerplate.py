"""Removes what programs add around the typing: warning banners, signatures and disclaimers."""

import re

from games.inbound.reading.quotes import opens_unmarked_quote
from games.inbound.reading.vocabulary import SAY, SECOND_THOUGHT

_BANNER = re.compile(
    r"\b(?:e[xk]stern|extern|esterno|esterna|extérieur|außerhalb|ausserhalb|zewnętrz|внешн|ulkoi"
    r"|outside (?:of )?(?:the|your|our|this)|originated|phishing|suspicious|untrusted|unverified"
    r"|senders?\b|attachments|click(?:ing)? (?:on )?(?:any )?links|often get e-?mail"
    r"|do not (?:click|open|reply|provide|share)|be (?:careful|cautious) with|exercise caution"
    r"|content is safe|learn why this|absender|anhänge|expéditeur|pièces jointes|remitente"
    r"|remetente|mittente|afzender|avsändare|отправител|zjqcmqry)|外部|社外|외부"
    r"|^\W{0,9}(?:caution|warning|attention|achtung|notice|security alert)\W{0,9}$",
    re.IGNORECASE,
)
_BANNER_TAG = re.compile(
    r"^[\[(*]{1,3}ext(?:ern\w{0,2})?(?: \w{1,9})?[\])*]{1,3}:? ?", re.IGNORECASE
)
_DOMINO = re.compile(r"(?<![\w/-])\d ?[-–/:|] ?\d(?![\w/-])")
_RULE = re.compile(r"[-_=*~—– ]{2,}+$")
_DEVICE = re.compile(
    r"(?:sent (?:from|with|via|using)|get (?:outlook|bluemail)|envoyé (?:de|depuis|à partir)"
    r"|enviado (?:desde|do|de)|inviato da|verzonden (?:vanaf|met|vanuit)|verstuurd vanaf"
    r"|skickat från|sendt fra|lähetetty|wysłane z|отправлено (?:с|из)|gesendet (?:von|mit)"
    r"|von meinem)\b|发自我的|從我的|iphoneから送信|나의 iphone",
    re.IGNORECASE,
)
_DISCLAIMER = re.compile(
    r"confidential|intended (?:solely|only|recipient)|privileged|received this .{0,20}in error"
    r"|^disclaimer|vertraulich|print(?:ing)? this (?:e-?mail|message)|consider the environment"
    r"|you are not the (?:\w{1,12} )?(?:addressee|recipient)"
    r"|^this (?:e-?mail|message) (?:and any|is intended|may contain|has been (?:scanned|checked))"
    r"|confidentiel|confidencial",
    re.IGNORECASE,
)


def without_banner(lines: list[str]) -> list[str]:
    start = 0
    is_mid_sentence = False
    for index, line in enumerate(lines):
        if not line or _RULE.match(line):
            is_mid_sentence = False
            if start and line != "--":
                start = index + 1
            continue
        if SAY.match(line) or _DOMINO.search(line):
            break
        is_framed_warning = line[0] in "-=_" and _BANNER.search(line) and "@" not in line
        if opens_unmarked_quote(lines, index) and not is_framed_warning:
            break
        is_tail = is_mid_sentence and len(line.split()) > 1 and not re.search(r"\d", line)
        is_tail = is_tail or (is_mid_sentence and line[0].islower() and line.endswith("."))
        rest = _BANNER_TAG.sub("", line)
        if rest != line and len(rest.split()) < 4:
            return [rest, *lines[index + 1 :]]
        if not (is_tail or _BANNER.search(line)):
            break
        start = index + 1
        is_mid_sentence = len(line) > 50 and line[-1].isalpha()
    return [_BANNER_TAG.sub("", line) for line in lines[start:]]


def without_signature(lines: list[str]) -> list[str]:
    """Keeps a second thought, wherever it was typed."""
    kept = []
    in_signature = under_device = False
    for line in lines:
        if _RULE.match(line) or (_DISCLAIMER.search(line) and not SAY.match(line)):
            in_signature = True
        under_device = bool(line) and (under_device or bool(_DEVICE.match(line)))
        if not (in_signature or under_device) or SECOND_THOUGHT.match(line):
            kept.append(line)
    return kept
