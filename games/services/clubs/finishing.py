"""A club game's last move leaves a note for its club, and takes no lock on it."""

from games.models import ClubGame, Entry
from games.services.table import Table


def note_finish(table: Table) -> None:
    if not table.game.club_id:
        return
    holders = {seat.pk: seat.user_id for seat in table.seats}
    entries = Entry.objects.filter(club_game=table.game.pk, seat__isnull=False)
    gave_up = [
        pk
        for pk, seat_id, user_id in entries.values_list("pk", "seat", "member__user")
        if user_id is None or holders[seat_id] != user_id
    ]
    Entry.objects.filter(pk__in=gave_up).update(gave_up_seat=True)
    ClubGame.objects.filter(pk=table.game.pk).update(due_at=table.now)
