"""Tags that keep fixed words, links and markup, by language. Load it after `i18n` and `static`.

The table and a turn mail have dozens of these, and working each out afresh is a fair share of
drawing them.
"""

import re
from collections.abc import Callable, Hashable

from django import template
from django.template.base import FilterExpression, Node, NodeList, Parser, Token, token_kwargs
from django.template.defaulttags import url
from django.templatetags.i18n import do_translate
from django.templatetags.static import do_static
from django.utils.translation import get_language

register = template.Library()

Compiler = Callable[[Parser, Token], Node]
_MOST_KEPT = 1024
_ONE_LITERAL = re.compile(r"""\w+ ("[^"]*"|'[^']*')""")


class _Kept(Node):
    """Its contents see `values` and nothing else, so it can't keep one player's for another."""

    def __init__(self, nodelist: NodeList, values: dict[str, FilterExpression]) -> None:
        self.nodelist, self._values = nodelist, values
        self._drawn: dict[Hashable, str] = {}

    def render(self, context: template.Context) -> str:
        values = {name: value.resolve(context) for name, value in self._values.items()}
        # With its type, so that a player's text is never taken for the same letters marked safe.
        key = (get_language(), context.autoescape, *((type(v), v) for v in values.values()))
        if (drawn := self._drawn.get(key)) is None:
            if len(self._drawn) >= _MOST_KEPT:
                self._drawn.clear()
            drawn = self._drawn[key] = self.nodelist.render(context.new(values))
        return drawn


@register.tag
def kept(parser: Parser, token: Token) -> Node:
    """`{% kept is_on=me.plays_safe %}…{% endkept %}`, for what follows from those values alone."""
    values = token_kwargs(token.split_contents()[1:], parser)
    nodelist = parser.parse(("endkept",))
    parser.delete_first_token()
    return _Kept(nodelist, values)


def _kept_if_fixed(tag: Compiler) -> Compiler:
    def compile_tag(parser: Parser, token: Token) -> Node:
        node = tag(parser, token)
        if not _ONE_LITERAL.fullmatch(token.contents):
            return node
        nodelist = NodeList()
        parser.extend_nodelist(nodelist, node, token)
        return _Kept(nodelist, {})

    return compile_tag


translate = register.tag("translate", _kept_if_fixed(do_translate))
register.tag("url", _kept_if_fixed(url))
register.tag("static", _kept_if_fixed(do_static))
