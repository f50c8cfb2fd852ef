"""For the few queries behind every page and move, building the SQL costs more than running it."""

from collections.abc import Sequence
from functools import cached_property
from typing import Any, NamedTuple

from django.db import connection
from django.db.models import QuerySet
from django.db.models.expressions import RawSQL


class _Argument(NamedTuple):
    name: str


def argument(name: str) -> RawSQL:
    """Stands in a `CompiledQuery`'s filter for a whole number that is given at each call."""
    return RawSQL("%s", [_Argument(name)])


class CompiledQuery:
    """A `values_list` queryset that is turned into SQL once."""

    def __init__(self, queryset: QuerySet[Any, Any]) -> None:
        self._query = queryset.query

    @cached_property
    def _compiled(self) -> tuple[Any, str, Sequence[Any], Any]:
        compiler = self._query.clone().get_compiler(connection.alias)
        sql, parameters = compiler.as_sql()
        columns = [column for column, *_ in compiler.select]
        return compiler, sql, parameters, compiler.get_converters(columns)

    def rows(self, **arguments: int) -> list[Any]:
        # As in the ORM, a number too large for any column matches nothing.
        if any(number.bit_length() > 63 for number in arguments.values()):
            return []
        compiler, sql, parameters, converters = self._compiled
        values = [
            arguments[each.name] if isinstance(each, _Argument) else each for each in parameters
        ]
        with connection.cursor() as cursor:
            cursor.execute(sql, values)
            rows = cursor.fetchall()
        return list(map(tuple, compiler.apply_converters(rows, converters))) if converters else rows
