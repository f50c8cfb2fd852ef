"""Table talk."""

from django.db import models
from django.utils import timezone

from accounts.models import User
from games.models.game import Game


class ChatMessage(models.Model):
    """A player's words, or an announcement: a `fact` about its author, if it has one."""

    game = models.ForeignKey(Game, models.CASCADE, related_name="chat", db_index=False)
    number = models.PositiveIntegerField()
    author = models.ForeignKey(User, models.CASCADE, null=True, blank=True, related_name="+")
    is_announcement = models.BooleanField(default=False)
    text = models.TextField()
    fact = models.JSONField(default=dict, blank=True)
    created_at = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [models.UniqueConstraint(name="chat_number", fields=["game", "number"])]

    def __str__(self) -> str:
        return f"Message {self.number}"
