from datetime import time

from games.models import Game, Notice
from games.selectors.tables import player_table
from games.services import absence, account_deletion, ending, succession
from tests.helpers import announced, play_on, refused, start_game
from tests.mailboxes import new_mail


def news(code):
    told = Notice.objects.filter(kind=Notice.Kind.NEWS, details__fact__code=code)
    return sorted(told.values_list("user", flat=True))


def is_finished(game):
    return Game.objects.get(pk=game.pk).status == Game.Status.FINISHED


def test_a_tap_that_was_not_warned_never_ends_the_game(clock):
    game, users = start_game(bots=2)
    game.seats.filter(user=users[1]).update(kept_by_stand_in=True)
    table = player_table(game.pk, users[0].pk)
    assert table.game.ends_with_vote_of(table.me.player)
    with refused("would_end_game"):
        ending.agree_to_end(game.pk, users[0], may_end=False)
    assert (is_finished(game), announced(game)) == (False, [])
    ending.agree_to_end(game.pk, users[0])
    assert is_finished(game)


def test_the_last_voter_is_warned_before_leaving(clock):
    game, users = start_game(bots=2)
    ending.agree_to_end(game.pk, users[0], may_end=False)
    table = player_table(game.pk, users[1].pk)
    assert table.game.ends_without(table.me.player)
    with refused("would_end_game"):
        succession.leave_seat(game.pk, users[1], may_end=False)
    succession.leave_seat(game.pk, users[1])
    assert is_finished(game)


def test_calling_the_stand_in_on_the_last_voter_needs_the_warning_too(clock):
    game, users = start_game(bots=2)
    Game.objects.update(turn_limit=None)
    game.seats.update(deadline=None, warn_at=None)
    ending.agree_to_end(game.pk, users[0])
    clock.run(weeks=1)
    with refused("would_end_game"):
        absence.call_stand_in(game.pk, users[0], game.seats.get(position=1).pk, may_end=False)


def test_deleting_an_account_ends_no_game(clock):
    game, users = start_game(bots=2)
    ending.agree_to_end(game.pk, users[0])
    account_deletion.delete_account(users[1])
    assert (is_finished(game), news("vote_lapsed_with_seat")) == (False, [users[0].pk])


def test_those_in_favour_hear_when_a_vote_lapses_or_is_declined(clock):
    game, users = start_game(bots=1)
    ending.agree_to_end(game.pk, users[0])
    ending.decline_to_end(game.pk, users[2])
    ending.agree_to_end(game.pk, users[1])
    play_on(game, until=lambda game: game.round_number == 2)
    assert (news("declined_to_end"), news("vote_lapsed_with_round")) == (
        [users[0].pk],
        [users[1].pk],
    )
    assert announced(game)[-1] == "vote_lapsed_with_round"


def test_each_proposal_is_mailed_up_to_a_limit(clock):
    game, users = start_game(bots=2)
    new_mail()
    for _ in range(ending.PROPOSALS_AN_HOUR):
        ending.agree_to_end(game.pk, users[0])
        assert len(new_mail(users[1])) == 1
        ending.decline_to_end(game.pk, users[1])
    with refused("too_many_proposals"):
        ending.agree_to_end(game.pk, users[0])


def test_two_proposals_in_quiet_hours_ask_once(clock):
    game, users = start_game(bots=2, quiet_start=time(11), quiet_end=time(13))
    ending.agree_to_end(game.pk, users[0])
    ending.decline_to_end(game.pk, users[0])
    ending.agree_to_end(game.pk, users[0])
    clock.run(hours=2)
    new_mail()
    assert Notice.objects.filter(kind="end-proposed", status="sent").count() == 1
