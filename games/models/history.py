"""What was dealt, passed and played: the truth from which all else is derived."""

from django.db import models
from django.utils import timezone

from games.models.game import Game


class Source(models.TextChoices):
    PAGE = "page"
    MAIL = "mail"
    API = "api"
    AUTOMATIC = "automatic"
    PLAN = "plan"
    HABIT = "habit"
    COMPUTER = "computer"
    STAND_IN = "stand-in"


class Round(models.Model):
    game = models.ForeignKey(Game, models.CASCADE, related_name="rounds", db_index=False)
    number = models.PositiveSmallIntegerField()
    # The points in each seat's tricks, before any moon is applied. Null until it is finished.
    taken = models.JSONField(null=True, blank=True)

    class Meta:
        ordering = ["number"]
        constraints = [models.UniqueConstraint(name="round_number", fields=["game", "number"])]

    def __str__(self) -> str:
        return f"Round {self.number}"


class Hand(models.Model):
    """One seat's deal and pass, each written as `9-3 8-2`."""

    round = models.ForeignKey(Round, models.CASCADE, related_name="hands", db_index=False)
    position = models.PositiveSmallIntegerField()
    dealt = models.CharField(max_length=72)
    passed = models.CharField(max_length=16, blank=True)
    pass_source = models.CharField(max_length=10, choices=Source, blank=True)

    class Meta:
        constraints = [models.UniqueConstraint(name="hand_position", fields=["round", "position"])]

    def __str__(self) -> str:
        return f"Hand of seat {self.position}"


class Move(models.Model):
    """A domino played from a hand. Rows are only ever added; `position` counts from 0."""

    round = models.ForeignKey(Round, models.CASCADE, related_name="moves", db_index=False)
    hand = models.ForeignKey(Hand, models.CASCADE, related_name="moves")
    position = models.PositiveSmallIntegerField()
    domino = models.CharField(max_length=3)
    source = models.CharField(max_length=10, choices=Source)
    made_at = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [
            models.UniqueConstraint(name="move_position", fields=["round", "position"]),
            models.UniqueConstraint(name="move_domino", fields=["round", "domino"]),
        ]

    def __str__(self) -> str:
        return f"Play {self.position + 1}"
