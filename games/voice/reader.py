"""Whom the words are for, where no request says."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.utils import timezone

from accounts.models import User


@contextmanager
def reading_as(user: User) -> Iterator[None]:
    with timezone.override(user.zone):
        yield
