"""A club's words and figures, for templates."""

from django import template

from games.selectors.clubs.views import my_club
from games.voice.clubs import news, terms
from games.voice.words import listed

register = template.Library()
register.simple_tag(my_club)
register.filter("member_name", news.name_of)
register.filter("member_names", news.names_of)
register.filter("club_terms", terms.in_brief)
register.filter("season_progress", terms.progress)
register.filter("season_name", terms.season_name)
register.filter("record_name", terms.record_name)
register.filter("listed", listed)
