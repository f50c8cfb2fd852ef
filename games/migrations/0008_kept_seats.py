from django.db import migrations
from django.db.migrations.state import StateApps
from django.utils import timezone


def date_kept_seats(apps: StateApps, schema_editor: object) -> None:
    """From the announcement that the stand-in had the seat."""
    messages = apps.get_model("games", "ChatMessage").objects.filter(fact__code="lost_seat")
    for seat in apps.get_model("games", "Seat").objects.filter(kept_by_stand_in=True):
        told = messages.filter(game_id=seat.game_id, author_id=seat.user_id).order_by("pk").last()
        seat.kept_since = told.created_at if told else timezone.now()
        seat.save(update_fields=["kept_since"])


class Migration(migrations.Migration):
    dependencies = [("games", "0007_absences_and_successors")]

    operations = [migrations.RunPython(date_kept_seats)]
