"""Gathers what the table's templates show. A closed panel costs nothing."""

from collections.abc import Sequence
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.utils import timezone

from games.selectors.held_moves import held_move
from games.selectors.reviews import was_seated_for
from games.selectors.summaries import score_sheet
from games.selectors.tables import Me, NotStartedError, TableView, player_table
from games.selectors.versions import shown_version
from games.selectors.waiting import waiting_game_ids
from games.services import limits
from games.templatetags.dominoes import flower
from games.templatetags.shortcuts import Offer
from games.templatetags.terms import stressing
from games.voice import endings, hints, lessons, news, plans, played_for, prompts, terms, waits
from games.voice.times import when
from games.voice.tips import tip_for
from games.web.lobby.waiting import waiting_room
from games.web.players import PlayerRequest
from games.web.table import drawing, live, status
from games.web.table.forms import Outlook
from games.web.table.links import game_links, round_link, seat_poll_link
from games.web.table.memory import recall
from games.web.table.news import gather_news
from games.web.table.planner import planner
from games.web.table.talk import table_talk

Context = dict[str, Any]


def player_page(request: PlayerRequest, game_id: int, panel: str = "") -> HttpResponse:
    try:
        table = player_table(game_id, request.user.pk)
    except NotStartedError:
        return waiting_room(request, game_id)
    me, names, outlook = table.me, table.names, Outlook.read(request.GET)
    assert me
    since, panels = outlook.since or me.seen, outlook.showing(panel)
    talk = table_talk(table, me, request.user.pk, "chat" in panels, outlook.chat_from)
    recent = gather_news(table, since, names)
    context = _public_parts(table, names, outlook) | {
        "me": me,
        "links": game_links(game_id) | {"poll": seat_poll_link(game_id, request.user.pk)},
        "since": f"{since.round}.{since.plays}",
        "news": recent,
        "moments": {} if outlook.shown else live.missed_moments(table, recent, names),
        "remarks": live.new_remarks(table, outlook.heard),
        "talk": talk,
        "unread": len(talk.unread),
        "next_games": 0 if table.is_my_move else len(waiting_game_ids(request.user.pk)),
        "round_link": round_link(game_id, table.story.number),
        "typed": request.POST,
        **_panels(table, me, names, panels),
    }
    if not table.game.is_finished:
        context |= _own_parts(request, table, me, names)
        if "plan" in panels or not table.can_choose:
            job = request.POST.get("job") or request.GET.get("job", "")
            context["planner"] = planner(me.view, me.plan, job)
    return render(request, "table/play.html", context)


def watcher_page(request: HttpRequest, table: TableView, token: str) -> HttpResponse:
    context = _public_parts(table, table.names, Outlook.read(request.GET))
    context["links"] = {"game": request.path, "poll": reverse("watch_poll", args=[token])}
    return render(request, "table/watch.html", context)


def unstarted_page(request: HttpRequest) -> HttpResponse:
    return render(request, "table/unstarted.html")


def _public_parts(table: TableView, names: Sequence[str], outlook: Outlook) -> Context:
    game, view = table.game, table.round
    is_thinking = any(not player.is_played_by_person for player in game.awaited)
    context: Context = {
        "game": game,
        "version": shown_version(table),
        "round_number": str(view.round_number),
        "trick_number": str(view.trick.number),
        "plays": str(table.mark.plays),
        "is_quick": is_thinking or (table.me is not None and table.me.hint_is_coming),
        "progress": terms.progress(game),
        "prompt": prompts.prompt(table),
        "score_rows": drawing.score_rows(table, names),
        "frames": live.frames(table, outlook.shown, names) if outlook.shown else (),
    }
    if game.is_finished:
        return context | _result(table)
    context |= {
        "felt": drawing.felt(table, names),
        "waits": status.waits(table),
        "seconds_left": live.seconds_left(table),
    }
    if view.tricks:
        last = view.tricks[-1]
        context["last_trick"] = {
            "number": str(last.number),
            "flower": flower(last, names, table.viewer, "small"),
            "outcome": news.taken_by(last, names, table.viewer),
        }
    return context


def _result(table: TableView) -> Context:
    game = table.game
    if not game.winners:
        return {}
    sheet = score_sheet(game.id)
    can_review = table.me is not None and was_seated_for(table.me.player, len(sheet))
    return {
        "to_review": len(sheet) if can_review else None,
        "podium": [(place, player) for place, player in endings.places(game) if place <= 3],
        "turning_point": endings.turning_point(game, sheet, table.story, table.viewer),
        "to_share": endings.to_share(game, sheet, table.story),
    }


def _own_parts(request: HttpRequest, table: TableView, me: Me, names: Sequence[str]) -> Context:
    game, view, is_my_move = table.game, me.view, table.is_my_move
    until = waits.last_moment(game, me.player) if is_my_move else None
    # After a refusal the choice stays ticked, unless it was meant for some other decision.
    sent = (request.POST.get("round"), request.POST.get("trick"))
    chosen = request.POST.getlist("domino") if sent == tuple(map(str, view.decision)) else []
    return {
        "is_my_move": is_my_move,
        "form_id": "move" if is_my_move else "change-pass" if table.can_change_pass else "",
        "pass_count": str(view.size.pass_count) if view.is_passing else "",
        "hand": drawing.hand(table, me, chosen or [str(tile) for tile in view.passed]),
        "held_move": _held_move(table, me),
        "deadline": stressing(waits.my_deadline(game, me.player), when(until)) if until else "",
        "can_resume": game.can_resume(me.player, timezone.now()),
        "can_hint": is_my_move and me.may_have_hint,
        "hint": hints.suggestion(me.hint, view.is_passing) if me.hint else "",
        "hint_reason": hints.reason(me.hint_reason, names) if me.hint_reason else "",
        "tip": tip_for(view) if me.is_learning and is_my_move else "",
        "glossary": lessons.glossary(view.rules) if me.is_learning else (),
        "moon_warning": prompts.moon_warning(view, names) if game.memory_aid else "",
        "offer": Offer(table, me),
        "plan_text": plans.read_back(me.plan),
        "plan_caveats": plans.caveats(me.plan, view) if me.plan else "",
        "passed_to": names[view.passes_to],
        "received_from": names[view.receives_from],
        "stand_in_passes": played_for.passes(table.story, names, table.viewer),
    }


def _held_move(table: TableView, me: Me) -> str:
    # Holding a move raises the private version, so most tables need no query.
    held = held_move(me.player.seat_id) if table.can_choose and me.private_version else None
    return waits.my_held_move(held) if held and held.decision == table.round.decision else ""


def _panels(table: TableView, me: Me, names: Sequence[str], panels: frozenset[str]) -> Context:
    game = table.game
    context: Context = {
        "panels": panels,
        "chat_length": limits.CHAT_LENGTH,
        "notes_length": limits.NOTES_LENGTH,
    }
    if "memory" in panels and game.memory_aid:
        context["memory"] = recall(me.view, names)
    return context
