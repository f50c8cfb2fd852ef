"""Who to invite: addresses as people paste them, and past opponents by name."""

import re
from itertools import pairwise

from django import forms
from django.http import QueryDict
from django.utils.translation import get_language, gettext, gettext_lazy

from accounts.languages import language_choices
from accounts.models import User
from accounts.names import tidy_name
from accounts.text import one_line
from games.selectors.guests import past_opponents
from games.services import limits
from games.services.invitations import Guest, NamedAddress
from games.voice.refusals import LobbyRefusal

_SEPARATORS = re.compile(r"[,;\n\uff0c\u3001]")
# A name and its address, as mail programs copy them: `"Last, First" <a@b>` or `Name [a@b]`.
_NAMED = re.compile(r"[<\[(]\s*([^<>\[\]()\s]+@[^<>\[\]()\s]+)\s*[>\])]")
_WITH_NAME = re.compile(r'(?:^|(?<=[,;\n\s]))("[^"\n]*"|[^,;\n"<>\[\]()@]*) ?' + _NAMED.pattern)
_WRAPPING = "\"'“”‘’<>()[].:\u200b\u200e\u200f\ufeff"


def read_addresses(pasted: str) -> list[str]:
    """Raises `ValidationError` for a part with no address, rather than leave someone out."""
    found: list[str] = []
    parts = [part for part in map(one_line, _SEPARATORS.split(pasted)) if part]
    for part, following in pairwise([*parts, ""]):
        words = [word.strip(_WRAPPING) for word in _NAMED.sub(r" \1 ", part).lower().split()]
        addresses = [word.removeprefix("mailto:") for word in words if "@" in word]
        if not addresses and not _begins_a_name(part, following):
            raise _not_an_address(part)
        for word in () if _NAMED.search(part) else words:
            if "." in word and "@" not in word:
                raise _not_an_address(word)
        found += addresses
    return list(dict.fromkeys(found))


def read_names(pasted: str) -> dict[str, str]:
    """The name typed before each address that has one."""
    return {
        address.lower().removeprefix("mailto:"): tidy_name(name)
        for name, address in _WITH_NAME.findall(pasted)
    }


def _begins_a_name(part: str, following: str) -> bool:
    """Whether the comma after `part` is one inside a name, as in `Star, North <a@b>`."""
    return bool(_NAMED.search(following)) and (part.startswith('"') or " " not in part)


def _not_an_address(typed: str) -> forms.ValidationError:
    return forms.ValidationError(str(LobbyRefusal.not_an_address(typed=typed[:60])))


class AddressesField(forms.CharField):
    def clean(self, value: object) -> list[str]:
        addresses = read_addresses(super().clean(value))
        if len(addresses) > limits.INVITATIONS_A_DAY:
            advice = gettext("Invite %(most)d people at most.")
            raise forms.ValidationError(advice, params={"most": limits.INVITATIONS_A_DAY})
        return addresses


class FriendsField(forms.TypedMultipleChoiceField):
    def __init__(self, choices: list[tuple[int, str]]) -> None:
        super().__init__(
            label=gettext("People you’ve played with"),
            choices=choices,
            coerce=int,
            required=False,
            widget=forms.CheckboxSelectMultiple,
        )

    def valid_value(self, value: str) -> bool:
        """Someone just invited is off the list by a second click. The service checks the rest."""
        return value.isdecimal() and len(value) < 10


class InviteForm(forms.Form):
    addresses = AddressesField(
        label=gettext_lazy("Email addresses"),
        help_text=gettext_lazy(
            "One or several, with commas or one to a line. "
            "A name can go first: Sam <sam@example.org>"
        ),
        max_length=2000,
        required=False,
        widget=forms.Textarea(
            {"rows": 2, "inputmode": "email", "autocapitalize": "off", "spellcheck": "false"}
        ),
    )

    def __init__(self, data: QueryDict | None, user: User, game_id: int) -> None:
        super().__init__(data)
        self.fields["friends"] = FriendsField(past_opponents(user.pk, game_id))
        # The sender's own comes first, as no choice at all.
        choices = [
            ("" if code == get_language() else code, name) for code, name in language_choices()
        ]
        self.fields["language"] = forms.ChoiceField(
            label=gettext("Language of the invitation"),
            help_text=gettext("Anyone who already plays here gets it in their own."),
            choices=sorted(choices, key=lambda choice: bool(choice[0])),
            required=False,
        )

    def clean(self) -> None:
        if not self.errors and not self.guests:
            raise forms.ValidationError(gettext("Say who to invite first."))

    @property
    def guests(self) -> list[Guest]:
        friends = User.objects.filter(pk__in=self.cleaned_data["friends"], is_active=True)
        names, addresses = (
            read_names(self.data.get("addresses", "")),
            self.cleaned_data["addresses"],
        )
        return [*friends, *(NamedAddress(each, names.get(each, "")) for each in addresses)]
