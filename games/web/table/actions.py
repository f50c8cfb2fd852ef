"""What a player can do at the table. Each action is one service call."""

from collections.abc import Callable
from dataclasses import replace
from functools import wraps
from http import HTTPStatus

from django.contrib import messages
from django.http import HttpResponse, HttpResponseBadRequest, HttpResponseRedirect
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from games.engine.plans import Plan
from games.selectors.tables import Mark
from games.selectors.waiting import waiting_game_ids
from games.services import absence, chat, computers, ending, own_seat, plans, turns
from games.services.errors import RefusedError
from games.voice.seats import nudge_result
from games.voice.shortcuts import habit_changed
from games.web import shortcuts
from games.web.players import PlayerRequest, player_view, was_warned
from games.web.table.forms import Outlook, read_chosen, read_decision, read_number, read_plan
from games.web.table.links import game_links
from games.web.table.page import player_page

Action = Callable[..., None]
View = Callable[..., HttpResponse]


def action(panel: str = "") -> Callable[[Action], View]:
    """Leads back to the table, at `panel`. A refusal draws it with the reason and what was typed.

    A GET, as after signing in again, only leads back.
    """

    def decorate(act: Action) -> View:
        @player_view
        @wraps(act)
        def view(request: PlayerRequest, game_id: int, **route: int) -> HttpResponse:
            if request.method == "POST":
                try:
                    act(request, game_id, **route)
                except RefusedError as refusal:
                    messages.error(request, str(refusal))
                    return player_page(request, game_id, panel)
            query = replace(Outlook.read(request.GET), job=request.POST.get("job", "")).query(panel)
            return HttpResponseRedirect(game_links(game_id)["game"] + query)

        return view

    return decorate


@action()
def move(request: PlayerRequest, game_id: int) -> None:
    decision, chosen = read_decision(request.POST), read_chosen(request.POST, "domino")
    is_new = turns.make_move(game_id, request.user, decision, chosen)
    if "changed" in request.POST:
        messages.success(request, _("Your pass is changed.") if is_new else _("Your pass stands."))


@action()
def take_shortcut(request: PlayerRequest, game_id: int) -> None:
    _take_shortcut(request, game_id)


@action("plan")
def take_shortcut_in_panel(request: PlayerRequest, game_id: int) -> None:
    _take_shortcut(request, game_id)


def _take_shortcut(request: PlayerRequest, game_id: int) -> None:
    if "habit" not in request.POST:
        shortcuts.change_plan(game_id, request.user, request.POST)
        return
    change = shortcuts.choose_habit(game_id, request.user, request.POST)
    is_my_move = game_id in waiting_game_ids(request.user.pk)
    facts = habit_changed(change.is_on, change.in_all_games, change.played, is_my_move)
    messages.success(request, " ".join(map(str, facts)))


@action("plan")
def save_plan(request: PlayerRequest, game_id: int) -> None:
    """Takes a whole plan in one form."""
    plan = Plan() if "clear" in request.POST else read_plan(request.POST)
    round_number, based_on = read_number(request.POST, "round"), request.POST.get("based_on")
    plans.change_plan(game_id, request.user, round_number, lambda _saved: plan, based_on)
    saved = _("Plan saved.") if plan else _("You have no plan now.")
    if game_id in waiting_game_ids(request.user.pk):
        still_to_move = _("It is still your move: a plan is for later turns.")
        messages.warning(request, f"{saved} {still_to_move}")
    else:
        messages.success(request, saved)


@action()
def ask_for_hint(request: PlayerRequest, game_id: int) -> None:
    computers.ask_for_hint(game_id, request.user)


@action("chat")
def say(request: PlayerRequest, game_id: int) -> None:
    chat.say(game_id, request.user, request.POST.get("text", ""))


@action("chat")
def read_chat(request: PlayerRequest, game_id: int) -> None:
    chat.mark_chat_read(game_id, request.user, read_number(request.POST, "chat"))


@action("notes")
def save_notes(request: PlayerRequest, game_id: int) -> None:
    notes, based_on = request.POST.get("notes", ""), request.POST.get("based_on")
    own_seat.save_notes(game_id, request.user, notes, based_on)
    messages.success(request, _("Notes saved."))


@action()
def show_presence(request: PlayerRequest, game_id: int) -> None:
    own_seat.show_presence(game_id, request.user, "hide" not in request.POST)


@action()
def nudge(request: PlayerRequest, game_id: int, seat_id: int) -> None:
    messages.info(request, nudge_result(turns.nudge(game_id, request.user, seat_id)))


@action()
def call_stand_in(request: PlayerRequest, game_id: int, seat_id: int) -> None:
    absence.call_stand_in(game_id, request.user, seat_id, may_end=was_warned(request))


@action()
def come_back(request: PlayerRequest, game_id: int) -> None:
    absence.come_back(game_id, request.user)
    messages.success(request, _("Welcome back."))


@action()
def resume(request: PlayerRequest, game_id: int) -> None:
    absence.resume(game_id, request.user)


@action()
def agree_to_end(request: PlayerRequest, game_id: int) -> None:
    ending.agree_to_end(game_id, request.user, may_end=was_warned(request))


@action()
def decline_to_end(request: PlayerRequest, game_id: int) -> None:
    ending.decline_to_end(game_id, request.user)


@require_POST
@player_view
def mark_seen(request: PlayerRequest, game_id: int) -> HttpResponse:
    """Sent by the page's script while someone is looking at it."""
    try:
        mark = Mark(read_number(request.POST, "round"), read_number(request.POST, "plays"))
        read_to = read_number(request.POST, "chat") if "chat" in request.POST else 0
    except RefusedError as refusal:
        return HttpResponseBadRequest(str(refusal), content_type="text/plain")
    own_seat.mark_seen(game_id, request.user, mark)
    if read_to:
        chat.mark_chat_read(game_id, request.user, read_to)
    return HttpResponse(status=HTTPStatus.NO_CONTENT)
