"""The voice's words on absence, pauses and votes, for the pages and mail that show them."""

from django import template

from games.selectors.summaries import GameSummary
from games.voice import played_for, seats

register = template.Library()

for words in (seats.in_favour, seats.what_ends_it, played_for.my_absence, seats.why_paused):
    register.filter(words.__name__, words)
register.filter("ends_without", GameSummary.ends_without)
register.filter("ends_with_vote_of", GameSummary.ends_with_vote_of)
