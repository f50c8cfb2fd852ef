"""Fills a benchmark site. `stack.seed` runs these inside it."""

from datetime import timedelta

from allauth.account.models import EmailAddress
from django.db import connection, transaction
from django.db.models import Max
from django.test import Client
from django.utils import timezone

from accounts.models import User
from games.bots.levels import Level
from games.engine.scoring import Ending
from games.models import Game, Hand, Move, Notice, Round, Seat
from games.services.api_tokens import make_token
from games.services.outbox import enqueue
from tests.clubs import club_with_history
from tests.helpers import PASSWORD, dealt_round, make_user, random_round, start_game, state_of


def _signed_in(user):
    client = Client()
    client.force_login(user)
    return {"email": user.email, "password": PASSWORD, "session": client.session.session_key}


def tables(count, rounds, computers=0):
    """Games of four at their first pass, each with people of its own."""
    made = [start_game(ending=Ending(rounds=rounds), bots=computers) for _ in range(count)]
    Seat.objects.filter(user=None).update(computer_level=Level.EASY)
    return [{"id": game.pk, "people": list(map(_signed_in, users))} for game, users in made]


def mixed_tables(count, rounds):
    """Each has a computer player but the last, where someone can move while no worker runs."""
    return tables(count - 1, rounds, computers=1) + tables(1, rounds)


def mail_for(address, count):
    user = make_user(email=address)
    enqueue([Notice(key=f"{address}:{n}", kind=Notice.Kind.TEST, user=user) for n in range(count)])


def hard_seats(count):
    """Hard computer players who have a pass to make, and aren't due to until tomorrow.

    Returns a table of people besides.
    """
    [table] = tables(1, rounds=1)
    for first in range(0, count, 3):
        start_game(dealt_round(seed=first), bots=min(3, count - first))
    Notice.objects.update(status=Notice.Status.SENT)
    Seat.objects.filter(user=None).update(think_at=timezone.now() + timedelta(days=1))
    return table


def friends(language="en"):
    """Four people with seven games between them, two of which differ only in their round."""
    users = [make_user(language=language) for _ in range(4)]

    def game(*rounds):
        return start_game(*rounds, users=users, ending=Ending(rounds=50))[0]

    earlier = [random_round(seed=number, number=number) for number in range(1, 13)]
    first = game(random_round(plays=22))
    thirteenth = game(*earlier, random_round(plays=22, number=13))
    others = [game(random_round(seed=seed, plays=seed * 5)) for seed in range(5)]
    assert state_of(first).hands == state_of(thirteenth).hands
    Notice.objects.update(status=Notice.Status.SENT)
    return {
        "people": list(map(_signed_in, users)),
        "round 1": first.pk,
        "round 13": thirteenth.pk,
        "to move": state_of(first).turn,
        "token": make_token(users[state_of(first).turn], "Benchmark"),
        "floor": others.pop().pk,
        "others": [game.pk for game in others],
    }


def club(games):
    made, users = club_with_history(games)
    Notice.objects.update(status=Notice.Status.SENT)
    return {"id": made.pk, "member": _signed_in(users[0])}


@transaction.atomic
def grow_to(games):
    """Adds groups of four with ten one-round games each, nine of them finished.

    One group is made by the services, and the rest are copies of its rows.
    """
    models = (User, EmailAddress, Game, Seat, Round, Hand, Move, Notice)
    before = {model: _last_id(model) for model in models}
    users = [make_user(email=f"group{games}.{n}@example.test") for n in range(4)]
    for seed in range(10):
        state = random_round(seed=seed, plays=None if seed else 22)
        start_game(state, users=users, ending=Ending(rounds=1))
    Notice.objects.update(status=Notice.Status.SENT)
    step = {model: _last_id(model) - before[model] for model in models}
    copies = (games - Game.objects.count()) // 10
    with connection.cursor() as cursor:
        cursor.execute("SET LOCAL session_replication_role = replica")  # No foreign key checks.
        for model in models:
            table, fields = model._meta.db_table, model._meta.fields
            cursor.execute(
                f"INSERT INTO {table} ({', '.join(map(_column, fields))}) "
                f"SELECT {', '.join(_copied(field, step) for field in fields)} "
                f"FROM generate_series(1, {copies}) AS n, {table} WHERE id > {before[model]}"
            )
            cursor.execute(f"SELECT setval('{table}_id_seq', (SELECT max(id) FROM {table}))")
    return {"games": Game.objects.count(), "moves": Move.objects.count()}


def _last_id(model):
    return model.objects.aggregate(last=Max("pk"))["last"] or 0


def _column(field):
    return connection.ops.quote_name(field.column)


def _copied(field, step):
    column = _column(field)
    if field.primary_key or field.related_model in step:
        return f"{column} + n * {step[field.related_model or field.model]}"
    return f"md5(n || {column})" if field.unique or field.name == "email" else column
