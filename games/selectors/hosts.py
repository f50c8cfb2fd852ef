"""What is known of someone who sets games up."""

from games.models import Game


def has_hosted(user_id: int) -> bool:
    """A game that got as far as a deal, practice aside."""
    return Game.objects.filter(host_id=user_id, is_practice=False, round_number__gt=0).exists()
