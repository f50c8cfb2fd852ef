"""Works out whose name is in each title that was given by default."""

from typing import Any

from django.db import migrations

SUFFIX = "’s game"


def find_owners(apps: Any, schema_editor: Any) -> None:
    games = apps.get_model("games", "Game").objects
    for game in games.filter(name__endswith=SUFFIX).order_by("pk"):
        people = [
            person
            for seat in game.seats.order_by("pk")
            for person in (*seat.former_players.all(), seat.user)
            if person
        ]
        namesake = next((each.pk for each in people if each.name + SUFFIX == game.name), None)
        # A rematch kept its title. With no namesake, the first to sit down has changed name.
        before = games.filter(rematch=game, name=game.name).values_list("named_after", flat=True)
        owner = before.first() or namesake or next((each.pk for each in people), None)
        games.filter(pk=game.pk).update(named_after=owner)


class Migration(migrations.Migration):
    dependencies = [("games", "0010_guests_and_titles")]
    operations = [migrations.RunPython(find_owners, migrations.RunPython.noop)]
