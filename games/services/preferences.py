"""Changes to a player's own settings."""

from django.db import transaction

from accounts.models import User
from games.services.dispatch import release_held
from games.services.outbox import reschedule_digest


@transaction.atomic
def save_preferences(user: User, **chosen: object) -> None:
    """Writes only what changed, so as not to undo a bounce or another tab."""
    changed = [name for name, value in chosen.items() if getattr(user, name) != value]
    for name in changed:
        setattr(user, name, chosen[name])
    user.save(update_fields=changed)
    if "time_zone" in changed:
        reschedule_digest(user)
        release_held(user)
