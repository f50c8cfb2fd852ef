from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0002_web_heartbeat"),
    ]

    operations = [
        migrations.AddField(
            model_name="seat",
            name="joined_plays",
            field=models.PositiveSmallIntegerField(default=0),
        ),
        migrations.AddField(
            model_name="seat",
            name="joined_round",
            field=models.PositiveSmallIntegerField(default=1),
        ),
    ]
