from typing import TYPE_CHECKING, Any

from django import forms
from django.utils.translation import gettext_lazy as _

from accounts.models import User
from accounts.quiet import MAX_QUIET, QuietHours
from games.services.mail_settings import MailChoices

if TYPE_CHECKING:
    from django_stubs_ext import StrOrPromise
from games.services.preferences import SUGGESTED_QUIET


def _time_field(label: "StrOrPromise") -> forms.TimeField:
    widget = forms.TimeInput(format="%H:%M", attrs={"type": "time"})
    return forms.TimeField(label=label, required=False, widget=widget)


class MailSettingsForm(forms.Form):
    turn_mail = forms.ChoiceField(choices=User.TurnMail.choices, widget=forms.RadioSelect)
    digest_time = _time_field(_("Send the digest at"))
    has_quiet_hours = forms.BooleanField(label=_("Keep quiet hours"), required=False)
    quiet_start = _time_field(_("From"))
    quiet_end = _time_field(_("Until"))
    move_receipts = forms.BooleanField(
        label=_("Send a receipt for each move by reply"), required=False
    )

    def __init__(self, user: User, data: Any = None) -> None:
        self.user = user
        has_quiet_hours = bool(user.quiet_hours.length)
        start, end = (user.quiet_start, user.quiet_end) if has_quiet_hours else SUGGESTED_QUIET
        initial = {
            "turn_mail": user.turn_mail,
            "digest_time": user.digest_time,
            "has_quiet_hours": has_quiet_hours,
            "quiet_start": start,
            "quiet_end": end,
            "move_receipts": user.move_receipts,
        }
        super().__init__(data, initial=initial, label_suffix="")

    def clean(self) -> None:
        chosen = self.cleaned_data
        if not chosen.get("has_quiet_hours"):
            chosen["quiet_start"] = chosen["quiet_end"] = None
        elif not (self.has_error("quiet_start") or self.has_error("quiet_end")):
            length = QuietHours(self.user.zone, chosen["quiet_start"], chosen["quiet_end"]).length
            if not length:
                self.add_error("quiet_end", _("Quiet hours need a start, and a different end."))
            elif length > MAX_QUIET:
                self.add_error("quiet_end", _("Quiet hours can last 12 hours at most."))

    def choices(self) -> MailChoices:
        chosen = self.cleaned_data
        return MailChoices(
            turn_mail=chosen["turn_mail"],
            digest_time=chosen["digest_time"] or self.user.digest_time,
            quiet_start=chosen["quiet_start"],
            quiet_end=chosen["quiet_end"],
            move_receipts=chosen["move_receipts"],
        )
