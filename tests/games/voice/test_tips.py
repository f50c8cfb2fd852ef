"""A tip and the hint that follows it never disagree."""

from hypothesis import given, settings

from games.bots.teaching.hints import hint
from games.voice.tips import tip_for
from tests.games.bots.rounds import rounds, view_of

SISTERS = {(8, 7), (9, 7)}
# What the hint must do, after a tip with these words.
ADVICE = {
    "give points away": lambda view, domino, tip: domino.points,
    "Get rid of a high one": lambda view, domino, tip: domino == max(of_suit(view, domino)),
    "spend a high one": lambda view, domino, tip: domino == max(of_suit(view, domino)),
    "highest that ducks": lambda view, domino, tip: f"{domino} is your highest" in tip,
    "for free": lambda view, domino, tip: f" {domino}" in tip and not view.trick.points,
    "give that sister away": lambda view, domino, tip: f"your {domino} stays" in tip,
    "your own sister": lambda view, domino, tip: f"Play {domino}," in tip,
    "Play low": lambda view, domino, tip: domino == min(view.legal),
}


def of_suit(view, domino):
    return [each for each in view.legal if each.suit == domino.suit and each not in SISTERS]


@settings(max_examples=25)
@given(rounds)
def test_the_hint_does_what_the_tip_says(states):
    for view in map(view_of, states[:-1]):
        if len(view.legal) < 2 or not view.points_left:
            continue
        tip, [domino] = tip_for(view), hint(view, 0, work=200).move
        if view.moon_threat is not None:
            assert "moon" in tip
        elif not view.trick.plays:
            assert domino == min(of_suit(view, domino), default=domino)
        else:
            [check] = [check for words, check in ADVICE.items() if words in tip]
            assert check(view, domino, tip), tip
            assert "first trick" not in tip or view.rules.first_trick_is_clean
