from django.apps.registry import Apps
from django.db import migrations, models
from django.db.backends.base.schema import BaseDatabaseSchemaEditor


def note_who_has_played(apps: Apps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    seats = apps.get_model("games", "Seat").objects.filter(
        game__is_practice=False, game__rounds__taken__isnull=False
    )
    users = apps.get_model("accounts", "User").objects
    users.filter(pk__in=seats.values("user_id")).update(is_beginner=False)


class Migration(migrations.Migration):
    dependencies = [
        ("accounts", "0008_away_and_beginners"),
        ("games", "0018_clubs"),
    ]

    operations = [
        migrations.AddField(
            model_name="game",
            name="has_hints",
            field=models.BooleanField(default=False),
        ),
        migrations.RunPython(note_who_has_played, migrations.RunPython.noop),
    ]
