from django import template
from django.utils.translation import get_language

from accounts.languages import language_choices

register = template.Library()
register.simple_tag(language_choices)


@register.simple_tag
def other_languages() -> str:
    """A label for someone who can't read the words around it."""
    return " · ".join(name for code, name in language_choices() if code != get_language())
