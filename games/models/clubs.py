"""A standing table: a circle of friends whose next game deals itself."""

from django.db import models
from django.db.models import Q
from django.utils import timezone

from accounts.models import User
from games.engine.rules import Rules
from games.engine.sizes import MAX_PLAYERS, MIN_PLAYERS
from games.models.game import DEFAULT_TURN_LIMIT, Game, Seat, new_token

CLUB_NAME_LENGTH = 40
MOST_AT_ONCE = 4


class Club(models.Model):
    name = models.CharField(max_length=CLUB_NAME_LENGTH)
    # The player whose name is in `name`, so that it can go when their account does.
    named_after = models.ForeignKey(User, models.SET_NULL, null=True, blank=True, related_name="+")
    host = models.ForeignKey(User, models.SET_NULL, null=True, blank=True, related_name="+")
    join_token = models.CharField(max_length=32, unique=True, default=new_token)

    # The usual options. With several games at once, each is one round, whatever the ending.
    seat_count = models.PositiveSmallIntegerField()
    end_points = models.PositiveSmallIntegerField(null=True, blank=True)
    end_rounds = models.PositiveSmallIntegerField(null=True, blank=True)
    end_after = models.DurationField(null=True, blank=True)
    finish_round = models.BooleanField(default=False)
    turn_limit = models.DurationField(null=True, blank=True, default=DEFAULT_TURN_LIMIT)
    memory_aid = models.BooleanField(default=True)
    has_hints = models.BooleanField(default=False)
    house_rules = models.JSONField(default=dict, blank=True)
    # Of the computer players who fill empty seats, if any do.
    computer_level = models.CharField(max_length=10, blank=True)
    season_length = models.PositiveSmallIntegerField(default=4)
    at_once = models.PositiveSmallIntegerField(default=1)

    season = models.PositiveIntegerField(default=1)
    # How many of this season's games have been dealt. Tables that play side by side count once.
    season_dealt = models.PositiveSmallIntegerField(default=0)
    # A deal seats everyone who is in, at one table or several.
    deal_count = models.PositiveIntegerField(default=0)
    game_count = models.PositiveIntegerField(default=0)
    result_count = models.PositiveIntegerField(default=0)
    # Set while a deal waits for members to say whether they are in.
    deal_at = models.DateTimeField(null=True, blank=True)
    due_at = models.DateTimeField(null=True, blank=True)
    # A `Board`: standings, ratings and records, which can be rebuilt from the games.
    board = models.JSONField(default=dict, blank=True)
    created_at = models.DateTimeField(default=timezone.now)

    class Meta:
        indexes = [
            models.Index(fields=["due_at"], name="club_due", condition=Q(due_at__isnull=False))
        ]
        constraints = [
            models.CheckConstraint(
                name="club_seat_count", condition=Q(seat_count__range=(MIN_PLAYERS, MAX_PLAYERS))
            ),
            models.CheckConstraint(
                name="club_games_at_once", condition=Q(at_once__range=(1, MOST_AT_ONCE))
            ),
            models.CheckConstraint(
                name="club_has_one_ending",
                condition=Q(end_points__isnull=False, end_rounds=None, end_after=None)
                | Q(end_points=None, end_rounds__isnull=False, end_after=None)
                | Q(end_points=None, end_rounds=None, end_after__isnull=False),
            ),
        ]

    def __str__(self) -> str:
        return self.name

    @property
    def rules(self) -> Rules:
        return Rules.read(self.house_rules)

    @property
    def fewest_people(self) -> int:
        """At one table. A member needs another to be measured against."""
        return 2 if self.computer_level else MIN_PLAYERS


class Member(models.Model):
    """Kept after they leave or delete their account, since others' results rest on theirs."""

    class Status(models.TextChoices):
        IN = "in"
        OUT = "out", "Sitting out"
        LEFT = "left"

    club = models.ForeignKey(Club, models.CASCADE, related_name="members", db_index=False)
    user = models.ForeignKey(
        User, models.SET_NULL, null=True, blank=True, related_name="memberships"
    )
    status = models.CharField(max_length=4, choices=Status, default=Status.IN)
    # When they last said that they are in.
    in_since = models.DateTimeField(default=timezone.now)
    # Whoever has the lowest is the next to rest, when the tables can't seat everyone.
    rested_in = models.PositiveIntegerField(default=0)
    joined_at = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [models.UniqueConstraint(name="member_user", fields=["club", "user"])]

    def __str__(self) -> str:
        return f"Member {self.pk}"


class ClubGame(models.Model):
    """A game that a club dealt, and its place in the club's history once it is counted."""

    game = models.OneToOneField(Game, models.CASCADE, primary_key=True, related_name="club_game")
    club = models.ForeignKey(Club, models.CASCADE, related_name="dealt_games", db_index=False)
    deal = models.PositiveIntegerField()
    # Set by the game's last move, and cleared when the result is counted.
    due_at = models.DateTimeField(null=True, blank=True)
    result_number = models.PositiveIntegerField(null=True, blank=True)
    season = models.PositiveIntegerField(null=True, blank=True)
    # How the standings moved, for the game's last mail. Rebuilt with the board.
    movement = models.JSONField(default=list, blank=True)

    class Meta:
        indexes = [
            models.Index(fields=["club", "deal"], name="club_game_deal"),
            models.Index(
                fields=["due_at"], name="club_game_due", condition=Q(due_at__isnull=False)
            ),
        ]
        constraints = [
            models.UniqueConstraint(name="club_result_number", fields=["club", "result_number"])
        ]

    def __str__(self) -> str:
        return f"Game {self.pk} of club {self.club_id}"


class Entry(models.Model):
    """A member's part in a game: the seat they were dealt, or none on their turn to rest."""

    club_game = models.ForeignKey(ClubGame, models.CASCADE, related_name="entries", db_index=False)
    member = models.ForeignKey(Member, models.CASCADE, related_name="entries")
    seat = models.OneToOneField(Seat, models.CASCADE, null=True, blank=True, related_name="+")
    # The seat was someone else's when the game ended.
    gave_up_seat = models.BooleanField(default=False)

    class Meta:
        constraints = [models.UniqueConstraint(name="entry_member", fields=["club_game", "member"])]

    def __str__(self) -> str:
        return f"Entry {self.pk}"
