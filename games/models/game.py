"""A game, its options, and who sits where."""

import secrets
from datetime import date, timedelta

from django.db import models
from django.db.models import Q
from django.utils import timezone
from django.utils.translation import gettext, gettext_noop
from django.utils.translation import gettext_lazy as _

from accounts.models import NAME_LENGTH, User
from games.bots.levels import Level
from games.engine.dominoes import read_dominoes, write_dominoes
from games.engine.plans import Plan
from games.engine.rounds import HOUSE_RULES_VERSION, RULES_VERSION, Decision
from games.engine.rules import STANDARD_RULES, Rules
from games.engine.scoring import Ending
from games.engine.sizes import MAX_PLAYERS, MIN_PLAYERS

DEFAULT_TURN_LIMIT = timedelta(days=2)
# The name on a seat whose player deleted their account. It is stored in English.
FORMER_PLAYER = gettext_noop("Former player")
GAME_NAME_LENGTH = 60


def is_live(turn_limit: timedelta | None) -> bool:
    """A limit of minutes is for people who sit down to play together."""
    return turn_limit is not None and turn_limit < timedelta(hours=1)


def new_token() -> str:
    return secrets.token_hex(16)


def stored_rules(version: int, house_rules: dict[str, str]) -> Rules:
    """A game from a later release is refused, since playing it by these rules would damage it."""
    if version == RULES_VERSION:
        return STANDARD_RULES
    if version == HOUSE_RULES_VERSION:
        return Rules.read(house_rules)
    raise ValueError(f"this release doesn't know version {version} of the rules")


class Game(models.Model):
    class Status(models.TextChoices):
        LOBBY = "lobby", "Waiting for players"
        PLAYING = "playing", "In play"
        PAUSED = "paused", "Paused"
        FINISHED = "finished", "Finished"
        CANCELLED = "cancelled", "Cancelled"

    OPEN_STATUSES = (Status.LOBBY, Status.PLAYING, Status.PAUSED)

    class EndReason(models.TextChoices):
        POINTS = "points", "Someone reached the target"
        ROUNDS = "rounds", "The last round was played"
        TIME = "time", "Time ran out"
        AGREED = "agreed", "The players agreed to end it"

    name = models.CharField(max_length=GAME_NAME_LENGTH)
    # The player whose name is in `name`, so that it can go when their account does.
    named_after = models.ForeignKey(User, models.SET_NULL, null=True, blank=True, related_name="+")
    host = models.ForeignKey(User, models.SET_NULL, null=True, blank=True, related_name="+")
    status = models.CharField(max_length=10, choices=Status, default=Status.LOBBY)

    rules_version = models.PositiveSmallIntegerField(default=RULES_VERSION)
    house_rules = models.JSONField(default=dict, blank=True)
    seat_count = models.PositiveSmallIntegerField()
    end_points = models.PositiveSmallIntegerField(null=True, blank=True)
    end_rounds = models.PositiveSmallIntegerField(null=True, blank=True)
    end_time = models.DateTimeField(null=True, blank=True)
    finish_round = models.BooleanField(default=False)
    turn_limit = models.DurationField(null=True, blank=True, default=DEFAULT_TURN_LIMIT)
    memory_aid = models.BooleanField(default=True)
    # For everyone, and not only for beginners and for a person alone with computers.
    has_hints = models.BooleanField(default=False)
    is_practice = models.BooleanField(default=False)

    removed_guests = models.ManyToManyField(User, blank=True, related_name="+")
    join_token = models.CharField(max_length=32, unique=True, default=new_token)
    watch_token = models.CharField(max_length=32, unique=True, null=True, blank=True)
    webhook_url = models.URLField(max_length=300, blank=True)

    round_number = models.PositiveSmallIntegerField(default=0)
    # Grows with each change that the table shows, and by one for every play,
    # so that its steps don't tell which plays were automatic.
    version = models.PositiveIntegerField(default=0)
    chat_count = models.PositiveIntegerField(default=0)
    # The next time that a clock in this game needs the sweep.
    due_at = models.DateTimeField(null=True, blank=True)
    paused_at = models.DateTimeField(null=True, blank=True)
    paused_for_absence = models.BooleanField(default=False)
    end_reason = models.CharField(max_length=10, choices=EndReason, blank=True)
    rematch = models.ForeignKey("self", models.SET_NULL, null=True, blank=True, related_name="+")
    # The club that dealt it, or that it led to.
    club = models.ForeignKey("Club", models.SET_NULL, null=True, blank=True, related_name="+")

    created_at = models.DateTimeField(default=timezone.now)
    started_at = models.DateTimeField(null=True, blank=True)
    finished_at = models.DateTimeField(null=True, blank=True)

    class Meta:
        indexes = [
            models.Index(fields=["due_at"], name="game_due", condition=Q(due_at__isnull=False))
        ]
        constraints = [
            models.CheckConstraint(
                name="game_seat_count", condition=Q(seat_count__range=(MIN_PLAYERS, MAX_PLAYERS))
            ),
            models.CheckConstraint(
                name="game_has_one_ending",
                condition=Q(end_points__isnull=False, end_rounds=None, end_time=None)
                | Q(end_points=None, end_rounds__isnull=False, end_time=None)
                | Q(end_points=None, end_rounds=None, end_time__isnull=False),
            ),
        ]

    def __str__(self) -> str:
        return self.name

    @property
    def ending(self) -> Ending:
        return Ending(self.end_points, self.end_rounds, self.end_time, self.finish_round)

    @property
    def rules(self) -> Rules:
        return stored_rules(self.rules_version, self.house_rules)

    @rules.setter
    def rules(self, rules: Rules) -> None:
        self.house_rules = rules.differences
        self.rules_version = HOUSE_RULES_VERSION if self.house_rules else RULES_VERSION

    @property
    def is_under_way(self) -> bool:
        return self.status in (Game.Status.PLAYING, Game.Status.PAUSED)


class Seat(models.Model):
    """A place at the table. One without a user belongs to a computer player."""

    class Away(models.TextChoices):
        WAIT = "wait", _("Wait for me")
        PLAY = "play", _("Play for me")

    game = models.ForeignKey(Game, models.CASCADE, related_name="seats")
    # Until seats are drawn, the order of arrival, counted from MAX_PLAYERS so that none collide.
    position = models.PositiveSmallIntegerField()
    user = models.ForeignKey(User, models.PROTECT, null=True, blank=True, related_name="seats")
    computer_name = models.CharField(max_length=NAME_LENGTH, blank=True)
    computer_level = models.CharField(
        max_length=10, blank=True, choices=[(level.value, level.title()) for level in Level]
    )
    # Set while the seat is on offer: the link with which a friend can take it.
    offer_token = models.CharField(max_length=32, unique=True, null=True, blank=True)
    former_players = models.ManyToManyField(User, blank=True, related_name="+")
    # Who takes the seat at the next deal.
    successor = models.ForeignKey(User, models.SET_NULL, null=True, blank=True, related_name="+")
    # The point at which its present player took the seat.
    joined_round = models.PositiveSmallIntegerField(default=1)
    joined_plays = models.PositiveSmallIntegerField(default=0)
    # Below zero after a moon, where the house rule subtracts it.
    score = models.SmallIntegerField(default=0)
    won = models.BooleanField(default=False)

    # The decision that this seat is awaited for, and its clocks.
    awaited_round = models.PositiveSmallIntegerField(null=True, blank=True)
    awaited_trick = models.PositiveSmallIntegerField(null=True, blank=True)
    awaited_since = models.DateTimeField(null=True, blank=True)
    clock_from = models.DateTimeField(null=True, blank=True)
    # What was left on the clock at `clock_from`, if it has been stopped and started again.
    time_left = models.DurationField(null=True, blank=True)
    deadline = models.DateTimeField(null=True, blank=True)
    # In a game with no turn limit: when the others may call the stand-in.
    overdue_at = models.DateTimeField(null=True, blank=True)
    warn_at = models.DateTimeField(null=True, blank=True)
    remind_at = models.DateTimeField(null=True, blank=True)
    reminders_sent = models.PositiveSmallIntegerField(default=0)
    nudged_at = models.DateTimeField(null=True, blank=True)
    out_of_time = models.BooleanField(default=False)
    # Set while a computer owes this seat a move or a hint; a worker leases it by moving it on.
    think_at = models.DateTimeField(null=True, blank=True)

    missed_turns = models.PositiveSmallIntegerField(default=0)
    kept_by_stand_in = models.BooleanField(default=False)
    kept_since = models.DateTimeField(null=True, blank=True)
    away = models.CharField(max_length=4, choices=Away, blank=True)
    away_until = models.DateTimeField(null=True, blank=True)
    agrees_to_end = models.BooleanField(default=False)

    # Private to the player.
    # Grows with each change that only their own pages show: a plan, notes, a changed pass.
    private_version = models.PositiveIntegerField(default=0)
    stored_plan = models.JSONField(default=dict, blank=True)
    # Play safe for me. Null leaves it to the player's choice for all their games.
    habit_choice = models.BooleanField(null=True, blank=True)
    hint = models.CharField(max_length=16, blank=True)
    # Why, as a code and its parameters.
    hint_reason = models.JSONField(default=dict, blank=True)
    notes = models.TextField(blank=True)
    # How far the player has followed the game: by looking, and by their own last move.
    seen_round = models.PositiveSmallIntegerField(default=1)
    seen_plays = models.PositiveSmallIntegerField(default=0)
    moved_round = models.PositiveSmallIntegerField(default=1)
    moved_plays = models.PositiveSmallIntegerField(default=0)
    chat_read = models.PositiveIntegerField(default=0)
    chat_mailed = models.PositiveIntegerField(default=0)
    watching_at = models.DateTimeField(null=True, blank=True)

    class Meta:
        ordering = ["position"]
        indexes = [
            models.Index(
                fields=["think_at"], name="seat_think", condition=Q(think_at__isnull=False)
            )
        ]
        constraints = [
            models.UniqueConstraint(name="seat_position", fields=["game", "position"]),
            models.UniqueConstraint(name="seat_user", fields=["game", "user"]),
            models.CheckConstraint(
                name="seat_is_person_or_computer",
                condition=Q(user__isnull=False, computer_level="")
                | (Q(user=None) & ~Q(computer_level="")),
            ),
        ]

    def __str__(self) -> str:
        return self.name

    @property
    def name(self) -> str:
        if self.user:
            return self.user.name
        return gettext(FORMER_PLAYER) if self.computer_name == FORMER_PLAYER else self.computer_name

    @property
    def decision(self) -> Decision | None:
        if self.awaited_round is None or self.awaited_trick is None:
            return None
        return Decision(self.awaited_round, self.awaited_trick)

    @property
    def back_on(self) -> date | None:
        until = self.away_until
        return until.astimezone(self.user.zone).date() if until and self.user else None

    @property
    def has_stand_in(self) -> bool:
        return self.kept_by_stand_in or self.away == Seat.Away.PLAY

    @property
    def is_played_by_person(self) -> bool:
        return self.user_id is not None and not self.has_stand_in

    @property
    def plays_safe(self) -> bool | None:
        """None until the player has taken the habit or declined it."""
        if self.habit_choice is None and self.user:
            return self.user.habit_choice
        return self.habit_choice

    def forget_player(self) -> None:
        """Drop what its player kept private."""
        self.plan, self.notes, self.habit_choice = Plan(), "", None

    def catch_up(self, round_number: int, plays: int) -> None:
        """Pages and mail bring news only of what follows this point."""
        self.seen_round = self.moved_round = round_number
        self.seen_plays = self.moved_plays = plays

    @property
    def plan(self) -> Plan:
        stored = self.stored_plan
        return Plan(
            queued=next(iter(read_dominoes(stored.get("queued", ""))), None),
            queued_trick=stored.get("queued_trick", 0),
            lead=next(iter(read_dominoes(stored.get("lead", ""))), None),
            follows=read_dominoes(stored.get("follows", "")),
            sloughs=read_dominoes(stored.get("sloughs", "")),
            duck=stored.get("duck", False),
            next_lead=next(iter(read_dominoes(stored.get("next_lead", ""))), None),
        )

    @plan.setter
    def plan(self, plan: Plan) -> None:
        parts = {
            "queued": str(plan.queued or ""),
            "queued_trick": plan.queued_trick,
            "lead": str(plan.lead or ""),
            "follows": write_dominoes(plan.follows),
            "sloughs": write_dominoes(plan.sloughs),
            "duck": plan.duck,
            "next_lead": str(plan.next_lead or ""),
        }
        self.stored_plan = {name: part for name, part in parts.items() if part}
