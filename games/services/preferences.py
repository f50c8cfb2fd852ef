"""Changes to a player's own settings."""

from datetime import time

from django.db import transaction
from django.utils import timezone

from accounts.models import User
from accounts.zones import is_zone
from games.models import Game
from games.services.dispatch import release_held
from games.services.outbox import reschedule_digest

SUGGESTED_QUIET = (time(22), time(8))


def save_preferences(user: User, **chosen: object) -> None:
    """Writes only what changed, so as not to undo a bounce or another tab."""
    changed = {name for name, value in chosen.items() if getattr(user, name) != value}
    moves_quiet_hours = changed & {"time_zone", "quiet_start", "quiet_end"}
    with transaction.atomic():
        for name in changed:
            setattr(user, name, chosen[name])
        user.save(update_fields=changed)
        if "time_zone" in changed:
            reschedule_digest(user)
        if moves_quiet_hours:
            release_held(user)
    if moves_quiet_hours:
        review_deadlines(user)


def learn_time_zone(user: User, zone: str) -> None:
    """For a player's first zone. Unless they have chosen, it comes with quiet hours, which a
    banner tells them of until they keep or decline them.
    """
    if not is_zone(zone) or user.time_zone not in ("", zone):
        return
    learnt: dict[str, object] = {"time_zone": zone}
    if not user.quiet_choice and not user.quiet_hours.length:
        learnt["quiet_start"], learnt["quiet_end"] = SUGGESTED_QUIET
        learnt["quiet_choice"] = User.QuietChoice.SUGGESTED
    save_preferences(user, **learnt)


def answer_quiet_suggestion(user: User, keeps: bool) -> None:
    """Hours that have been chosen since, as in another tab, stay."""
    if user.quiet_choice == User.QuietChoice.SUGGESTED:
        hours = {} if keeps else {"quiet_start": None, "quiet_end": None}
        save_preferences(user, quiet_choice=User.QuietChoice.CHOSEN, **hours)


def review_deadlines(user: User) -> None:
    """The sweep works out the deadlines that new quiet hours give."""
    running = user.seats.filter(deadline__isnull=False).values("game_id")
    Game.objects.filter(pk__in=running).update(due_at=timezone.now())
