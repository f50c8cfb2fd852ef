"""Refusals that any change to a game can meet."""

from django.utils.translation import gettext_lazy as _

from games.voice.facts import Phrase


class GameRefusal:
    player_gone = Phrase(_("That player is no longer in this game."))
    not_host = Phrase(_("Only the host can do that."))
    not_started = Phrase(_("The game hasn't started yet."))
    already_started = Phrase(_("The game is already under way."))
    game_paused = Phrase(_("The game is paused."))
    game_over = Phrase(_("The game is over."))
    game_cancelled = Phrase(_("The game was cancelled."))
    incomplete_form = Phrase(_("That form was incomplete, so nothing changed. Please try again."))
    # For a program that raises `RefusedError` with a sentence of its own.
    refused = Phrase(lambda text: text)
