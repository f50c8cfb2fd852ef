"""The host's choices for a new game."""

from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from typing import Any

from django import forms
from django.utils import timezone
from django.utils.functional import Promise, lazy
from django.utils.translation import gettext, ngettext
from django.utils.translation import gettext_lazy as _

from games.bots.levels import Level
from games.engine.rules import RULE_VALUES, STANDARD_RULES, Rules
from games.engine.scoring import SHORT_ENDING, STANDARD_ENDING, STANDARD_TARGET, Ending
from games.engine.sizes import MAX_PLAYERS, TABLE_SIZES
from games.models import new_token
from games.models.game import DEFAULT_TURN_LIMIT, GAME_NAME_LENGTH
from games.selectors.estimates import estimated_days, estimated_rounds
from games.services import limits
from games.services.lobby import GameOptions
from games.voice import house_rules, levels

LONGEST_TIME_LIMIT = timedelta(days=2 * 365)
TURN_HOURS = {
    4: _("4 hours"),
    12: _("12 hours"),
    24: _("1 day"),
    48: _("2 days"),
    72: _("3 days"),
    168: _("1 week"),
}
COMPUTERS = list(levels.COMPUTERS.items())
TURN_MINUTES = {"2m": _("2 minutes"), "5m": _("5 minutes"), "10m": _("10 minutes")}
_HOUR = timedelta(hours=1)
_SEAT_FIELDS = [f"seat_{number}" for number in range(2, MAX_PLAYERS + 1)]


@dataclass(frozen=True)
class Preset:
    label: Promise | str
    ending: Ending

    @property
    def estimates(self) -> list[tuple[int, str]]:
        return [(players, estimate(players, self.ending)) for players in TABLE_SIZES]


def _full_game() -> str:
    return gettext("The full game, to %(points)d") % {"points": STANDARD_TARGET}


PRESETS = {
    "one": Preset(_("One round"), Ending(rounds=1)),
    "short": Preset(_("A short game, of 3 rounds"), SHORT_ENDING),
    "full": Preset(lazy(_full_game, str)(), STANDARD_ENDING),
}
# Each of these has a field of the same name.
OTHER_ENDINGS = {
    "points": _("Another target"),
    "rounds": _("A number of rounds"),
    "time": _("A time limit"),
}


def estimate(players: int, ending: Ending) -> str:
    rounds = estimated_rounds(players, ending)
    words = gettext("About %(quick)s for %(players)d people with shortcuts, or %(slow)s without")
    if ending.points:
        words = ngettext(
            "About %(rounds)d round: %(quick)s for %(players)d people with shortcuts, "
            "or %(slow)s without",
            "About %(rounds)d rounds: %(quick)s for %(players)d people with shortcuts, "
            "or %(slow)s without",
            rounds,
        )
    quick, slow = (_length(estimated_days(players, ending, each)) for each in (True, False))
    return words % {"rounds": rounds, "quick": quick, "slow": slow, "players": players}


def _length(days: int) -> str:
    if days < 14:
        return ngettext("%(count)d day", "%(count)d days", days) % {"count": days}
    weeks = round(days / 7)
    return ngettext("%(count)d week", "%(count)d weeks", weeks) % {"count": weeks}


def _whole_number(label: Any, most: int, initial: int) -> forms.IntegerField:
    advice = lazy(
        lambda: gettext("Type a whole number from 1 to %(most)d.") % {"most": most}, str
    )()
    return forms.IntegerField(
        label=label,
        min_value=1,
        max_value=most,
        initial=initial,
        error_messages=dict.fromkeys(("required", "invalid", "min_value", "max_value"), advice),
    )


def _turn_limit(choice: str) -> timedelta:
    return timedelta(minutes=int(choice[:-1])) if choice in TURN_MINUTES else int(choice) * _HOUR


class NewGameForm(forms.Form):
    # The browser mustn't insist on fields that belong to another choice.
    use_required_attribute = False

    key = forms.CharField(required=False, initial=new_token, widget=forms.HiddenInput)
    seat_count = forms.TypedChoiceField(
        label=_("How many players?"),
        choices=[(players, players) for players in TABLE_SIZES],
        coerce=int,
        initial=4,
        widget=forms.RadioSelect,
    )
    ending = forms.ChoiceField(
        choices={name: preset.label for name, preset in PRESETS.items()} | OTHER_ENDINGS,
        initial="full",
        widget=forms.RadioSelect,
    )
    points = _whole_number(_("Ends when someone reaches"), limits.TARGET_POINTS, 50)
    rounds = _whole_number(_("Rounds to play"), limits.ROUNDS, 5)
    time = forms.DateTimeField(
        label=_("Ends at"),
        widget=forms.DateTimeInput({"type": "datetime-local"}, format="%Y-%m-%dT%H:%M"),
        error_messages={
            "required": _("Choose the day and time when the game ends."),
            "invalid": _("Give a day and a time, such as 2027-01-31 20:00."),
        },
    )
    finish_round = forms.BooleanField(
        label=_("Finish the round in play"),
        help_text=_("Otherwise it isn’t scored. The first round is always finished."),
        required=False,
    )
    turn_hours = forms.TypedChoiceField(
        label=_("Time for each turn"),
        help_text=_("When it runs out, a stand-in makes that one move. Nobody forfeits."),
        choices=[
            (_("Live, with everyone at the table"), TURN_MINUTES),
            (_("Slow, by mail or whenever you look in"), {**TURN_HOURS, 0: _("No limit")}),
        ],
        coerce=_turn_limit,
        initial=DEFAULT_TURN_LIMIT // _HOUR,
    )
    memory_aid = forms.BooleanField(
        label=_("Memory panel"),
        help_text=_("Shows everyone what has been played and which points are still out."),
        required=False,
        initial=True,
    )
    has_hints = forms.BooleanField(
        label=_("Hints for everyone"),
        help_text=_(
            "Anyone can ask the computer for a move, with its reason. Otherwise hints among "
            "people are only for a player’s first round."
        ),
        required=False,
    )
    name = forms.CharField(label=_("Name of the game"), max_length=GAME_NAME_LENGTH, required=False)

    def __init__(self, *args: Any, default_name: str = "", **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["name"].widget.attrs["placeholder"] = default_name
        for number, name in enumerate(_SEAT_FIELDS, start=2):
            self.fields[name] = forms.ChoiceField(
                label=gettext("Seat %(number)s") % {"number": number},
                choices=[("", _("A friend")), *COMPUTERS],
                required=False,
            )
        for rule, standard in STANDARD_RULES.written.items():
            self.fields[rule] = forms.ChoiceField(
                label=house_rules.name(rule),
                choices=house_rules.choices(rule),
                initial=standard,
                required=False,
                widget=forms.RadioSelect,
            )

    def clean_time(self) -> datetime:
        moment: datetime = self.cleaned_data["time"]
        if moment <= timezone.now():
            raise forms.ValidationError(_("That time has already passed."))
        if moment > timezone.now() + LONGEST_TIME_LIMIT:
            raise forms.ValidationError(_("Choose a time within the next two years."))
        return moment.astimezone(UTC)

    def clean(self) -> None:
        for name in OTHER_ENDINGS.keys() - {self.cleaned_data.get("ending")}:
            self.errors.pop(name, None)

    @property
    def seats(self) -> list[forms.BoundField]:
        return [self[name] for name in _SEAT_FIELDS]

    @property
    def house_rules(self) -> list[forms.BoundField]:
        return [self[rule] for rule in RULE_VALUES]

    @property
    def has_house_rules(self) -> bool:
        return any(field.value() not in (None, "", field.initial) for field in self.house_rules)

    @property
    def options(self) -> GameOptions:
        chosen = self.cleaned_data
        return GameOptions(
            name=chosen["name"],
            seat_count=chosen["seat_count"],
            ending=self._ending(),
            turn_limit=chosen["turn_hours"] or None,
            memory_aid=chosen["memory_aid"],
            has_hints=chosen["has_hints"],
            rules=Rules.read({rule: chosen[rule] for rule in RULE_VALUES if chosen[rule]}),
        )

    @property
    def computers(self) -> list[Level]:
        in_use = _SEAT_FIELDS[: self.cleaned_data["seat_count"] - 1]
        return [Level(level) for name in in_use if (level := self.cleaned_data[name])]

    def _ending(self) -> Ending:
        chosen = self.cleaned_data
        if chosen["ending"] == "points":
            return Ending(points=chosen["points"])
        if chosen["ending"] == "rounds":
            return Ending(rounds=chosen["rounds"])
        if chosen["ending"] == "time":
            return Ending(time=chosen["time"], finish_round=chosen["finish_round"])
        return PRESETS[chosen["ending"]].ending
