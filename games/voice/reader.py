"""Whom the words are for, where no request says."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.utils import timezone, translation

from accounts.languages import spoken
from accounts.models import User


@contextmanager
def reading_as(user: User) -> Iterator[None]:
    with timezone.override(user.zone), reading_in(user.language):
        yield


def reading_in(language: str) -> translation.override:
    """Until someone's language is known, they get the request's, or else English."""
    return translation.override(spoken(language) or translation.get_language())
