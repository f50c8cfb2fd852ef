import re

from django.db import migrations
from django.db.migrations.state import StateApps

# Every announcement that was stored as words, by the code that it now has.
WORDS = {
    "went_away_waiting": r"is away, and asks the table to wait\.",
    "went_away_playing": r"is away, and a stand-in plays meanwhile\.",
    "came_back": r"is back\.",
    "lost_seat": r"hasn't been moving, so a stand-in has the seat for now\.",
    "paused": r"paused the game\.",
    "paused_for_absence": r"The game is paused until a person is back at the table\.",
    "resumed": r"resumed the game\.",
    "left": r"left\. (?P<computer>.+), a computer player, has the seat\.",
    "deleted_account": r"A player deleted their account\. A computer has the seat\.",
    "took_over": r"takes over from (?P<computer>.+)\.",
    "became_host": r"is now the host\.",
    "proposed_end": r"suggests ending the game now\.",
    "agreed_to_end": r"agrees to end the game\.",
    "declined_to_end": r"wants to play on\.",
    "memory_turned_on": r"turned the memory panel on\.",
    "memory_turned_off": r"turned the memory panel off\.",
}


def words_to_facts(apps: StateApps, schema_editor: object) -> None:
    announcements = apps.get_model("games", "ChatMessage").objects.filter(is_announcement=True)
    for text in set(announcements.values_list("text", flat=True)):
        for code, words in WORDS.items():
            if found := re.fullmatch(words, text):
                fact = {"code": code, "params": found.groupdict()}
                announcements.filter(text=text).update(text="", fact=fact)


class Migration(migrations.Migration):
    dependencies = [("games", "0004_announcements_as_facts")]

    operations = [migrations.RunPython(words_to_facts)]
