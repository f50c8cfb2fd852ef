"""The least that a signed-in page and a signed-in write can cost on this server."""

import time

from django.contrib.auth.decorators import login_required
from django.db import transaction
from django.http import HttpResponse, HttpResponseRedirect
from django.template import engines
from django.urls import path

from games.models import ChatMessage, Game, Notice
from games.sweep import sweep
from unlucky7s import urls

PAGE = engines["django"].from_string("<!doctype html><h1>{{ game.name }}</h1><p>{{ user.name }}")


@login_required
def page(request, game_id):
    return HttpResponse(PAGE.render({"game": Game.objects.get(pk=game_id)}, request))


@login_required
def write(request, game_id):
    with transaction.atomic():
        game = Game.objects.select_for_update().get(pk=game_id)
        game.chat_count += 1
        ChatMessage.objects.create(game=game, number=game.chat_count, text=request.POST["text"])
        game.save(update_fields=["chat_count"])
    return HttpResponseRedirect("/")


def timed_sweep(request):
    # No worker runs here, and with mail waiting the sweep would not be idle.
    Notice.objects.filter(status=Notice.Status.PENDING).update(status=Notice.Status.SENT)
    started = time.perf_counter()
    sweep()
    return HttpResponse(str(time.perf_counter() - started))


urlpatterns = [
    path("floor/page/<int:game_id>/", page),
    path("floor/write/<int:game_id>/", write),
    path("floor/sweep/", timed_sweep),
    *urls.urlpatterns,
]
