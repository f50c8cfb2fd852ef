"""Django's `translate` tag, remembering each fixed text. Load it after `i18n`.

The table has dozens of these, and looking each up afresh is a fair share of drawing it.
"""

from django import template
from django.template.base import Node, Parser, Token
from django.templatetags.i18n import do_translate
from django.utils.translation import get_language

register = template.Library()


class _Kept(Node):
    child_nodelists = ()

    def __init__(self, node: Node) -> None:
        self._node = node
        self._by_language: dict[str, str] = {}

    def render(self, context: template.Context) -> str:
        if (language := get_language()) not in self._by_language:
            self._by_language[language] = self._node.render(context)
        return self._by_language[language]


@register.tag
def translate(parser: Parser, token: Token) -> Node:
    node = do_translate(parser, token)
    _, text, *options = token.split_contents()
    is_fixed = text[0] in "\"'" and not options and not node.filter_expression.filters
    return _Kept(node) if is_fixed else node
