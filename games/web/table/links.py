"""A game's addresses. Reversing them is a fair share of drawing a table, so they are kept."""

from functools import lru_cache

from django.core.signing import Signer
from django.urls import reverse

_ROUTES = (
    *("game", "game_options", "scores", "rematch"),
    *("table_plan", "table_hint", "table_chat", "table_chat_read", "table_notes", "table_seen"),
    *("table_presence", "table_back", "table_resume", "table_decline"),
    *("table_shortcuts", "table_plan_shortcuts"),
)


def poll_signature(game_id: int) -> str:
    """Lets a page ask for its game's version, and nothing else, without loading a session."""
    return Signer(salt="games.poll").signature(str(game_id))


def seat_poll_signature(game_id: int, user_id: int) -> str:
    """The same for one player's own version, which no other player may learn."""
    return Signer(salt="games.seat_poll").signature(f"{game_id}.{user_id}")


@lru_cache(maxsize=4096)
def seat_poll_link(game_id: int, user_id: int) -> str:
    return reverse("seat_poll", args=[game_id, user_id, seat_poll_signature(game_id, user_id)])


@lru_cache(maxsize=1024)
def game_links(game_id: int) -> dict[str, str]:
    links = {route.removeprefix("table_"): reverse(route, args=[game_id]) for route in _ROUTES}
    links["poll"] = reverse("poll", args=[game_id, poll_signature(game_id)])
    return links | {"next": reverse("next"), "settings": reverse("settings")}


@lru_cache(maxsize=1024)
def round_link(game_id: int, number: int) -> str:
    return reverse("round", args=[game_id, number])
