"""The habit and the suggested leads, for the pages and mail that offer them."""

from dataclasses import dataclass
from functools import cached_property

from django import template

from games.engine.dominoes import Dominoes, high_to_low, write_dominoes
from games.engine.habit import drop_order
from games.selectors.shortcuts import Shortcuts, shortcuts
from games.selectors.tables import Me, TableView
from games.voice import plans
from games.voice import shortcuts as voice

register = template.Library()


@dataclass(frozen=True)
class Offer:
    table: TableView
    me: Me

    words = voice
    name, does = voice.NAME, voice.DOES
    saves, leads_save = voice.SAVES, voice.LEADS_SAVE

    @cached_property
    def open(self) -> Shortcuts:
        return shortcuts(self.table)

    @property
    def hand(self) -> Dominoes:
        return high_to_low(set(self.me.view.hand).difference(self.me.view.passed))

    @property
    def drop_order(self) -> Dominoes:
        return drop_order(self.hand)

    @property
    def this_turn(self) -> str:
        return voice.this_turn(self.table)

    @property
    def lead_them(self) -> str:
        return voice.lead_them(self.open.leads)

    @property
    def written_leads(self) -> str:
        return write_dominoes(self.open.leads)

    @property
    def plan(self) -> str:
        return (
            f"{plans.read_back(self.me.plan)} {plans.caveats(self.me.plan, self.me.view)}".strip()
        )


@register.filter
def offer(table: TableView) -> Offer | None:
    return Offer(table, table.me) if table.me and not table.game.is_finished else None
