"""A club's name and its usual options."""

from datetime import timedelta

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext_lazy as _

from games.engine.rules import RULE_VALUES, Rules
from games.engine.sizes import TABLE_SIZES
from games.models.clubs import CLUB_NAME_LENGTH, MOST_AT_ONCE
from games.selectors.clubs.views import ClubOptions, ClubView
from games.services import limits
from games.voice import house_rules, levels
from games.voice.clubs import terms
from games.web.lobby.game_form import PRESETS, TURN_HOURS

_USUAL = "usual"
_HOUR = timedelta(hours=1)


class ClubForm(forms.Form):
    name = forms.CharField(label=_("Name of the club"), max_length=CLUB_NAME_LENGTH)
    season_length = forms.IntegerField(
        label=_("Games in a season"), min_value=1, max_value=limits.SEASON_GAMES
    )
    at_once = forms.TypedChoiceField(
        label=_("Games at once"),
        help_text=_(
            "Four one-round games make a match of four rounds that lasts about as long as one. "
            "Turns that come together share a mail."
        ),
        choices=lambda: [(count, terms.at_once(count)) for count in range(1, MOST_AT_ONCE + 1)],
        coerce=int,
    )
    ending = forms.ChoiceField(label=_("Length of a game, when they come one at a time"))
    seat_count = forms.TypedChoiceField(
        label=_("Seats at a table"),
        help_text=_(
            "More members than this are split into even tables. "
            "If the tables can’t be made up, they take turns to rest."
        ),
        choices=[(players, players) for players in TABLE_SIZES],
        coerce=int,
    )
    computer_level = forms.ChoiceField(
        label=_("Fill empty seats with"),
        choices=[("", _("Nobody")), *levels.COMPUTERS.items()],
        required=False,
    )
    turn_hours = forms.TypedChoiceField(
        label=_("Time for each turn"), choices={**TURN_HOURS, 0: _("No limit")}, coerce=int
    )
    memory_aid = forms.BooleanField(label=_("Memory panel"), required=False)
    has_hints = forms.BooleanField(label=_("Hints for everyone"), required=False)

    def __init__(self, data: QueryDict | None, club: ClubView) -> None:
        self._usual = usual = club.options
        preset = next((name for name, each in PRESETS.items() if each.ending == usual.ending), None)
        initial = {
            **vars(usual),
            **usual.rules.written,
            "name": club.name,
            "ending": preset or _USUAL,
            "turn_hours": (usual.turn_limit or timedelta()) // _HOUR,
        }
        super().__init__(data, initial=initial)
        endings = {name: each.label for name, each in PRESETS.items()}
        self.fields["ending"] = forms.ChoiceField(
            label=self.fields["ending"].label,
            choices=endings if preset else {_USUAL: terms.usual_ending(usual), **endings},
        )
        for rule in RULE_VALUES:
            self.fields[rule] = forms.ChoiceField(
                label=house_rules.name(rule),
                choices=house_rules.choices(rule),
                widget=forms.RadioSelect,
            )

    @property
    def house_rules(self) -> list[forms.BoundField]:
        return [self[rule] for rule in RULE_VALUES]

    @property
    def options(self) -> ClubOptions:
        chosen = self.cleaned_data
        preset = PRESETS.get(chosen["ending"])
        return ClubOptions(
            seat_count=chosen["seat_count"],
            ending=preset.ending if preset else self._usual.ending,
            length=None if preset else self._usual.length,
            turn_limit=chosen["turn_hours"] * _HOUR or None,
            memory_aid=chosen["memory_aid"],
            has_hints=chosen["has_hints"],
            rules=Rules.read({rule: chosen[rule] for rule in RULE_VALUES}),
            computer_level=chosen["computer_level"],
            season_length=chosen["season_length"],
            at_once=chosen["at_once"],
        )
