"""For the few queries behind every page and move, building the SQL costs more than running it."""

import json
from collections.abc import Callable, Sequence
from datetime import UTC, datetime, timedelta
from typing import Any

from django.db import connection, models
from django.db.models.expressions import RawSQL

Reader = Callable[[Any], Any]
Arguments = dict[str, int | str | datetime]

# How Django stores what a database has no type for. Its cursors give JSON as text everywhere.
_READERS: dict[type, Reader] = {models.JSONField: json.loads}
_SQLITE_READERS: dict[type, Reader] = _READERS | {
    models.DateTimeField: lambda moment: moment.replace(tzinfo=UTC),
    models.DurationField: lambda count: timedelta(microseconds=count),
}


class _Argument(str):
    """An argument's name, where its value will go."""


def argument(name: str) -> RawSQL:
    """Stands in a `CompiledQuery`'s filter for a whole number, text or time given at each call."""
    return RawSQL("%s", [_Argument(name)])


def columns_of(model: type[models.Model], *but: str) -> list[str]:
    """Named by what is left out, so that a new column is loaded until someone knows better."""
    return [field.attname for field in model._meta.fields if field.name not in but]


class CompiledQuery:
    """`queryset.values_list(*columns)`. The ORM runs it once, and its SQL is kept from then on.

    With no `columns`, `queryset` is a `values_list` already, and the ORM runs it every time.
    """

    def __init__(self, queryset: models.QuerySet[Any, Any], *columns: str) -> None:
        self._queryset = queryset.values_list(*columns) if columns else queryset
        self._kinds = [type(_field(queryset.model, column)) for column in columns]
        self._statement: tuple[str, Sequence[Any], list[tuple[int, Reader]]] | None = None

    def rows(self, **arguments: int | str | datetime) -> list[Any]:
        # As in the ORM, a number too large for any column matches nothing.
        if any(isinstance(each, int) and each.bit_length() > 63 for each in arguments.values()):
            return []
        if self._statement is None:
            return self._through_the_orm(arguments)
        sql, parameters, readers = self._statement
        with connection.cursor() as cursor:
            cursor.execute(sql, _filled(parameters, arguments))
            rows = cursor.fetchall()
        return [_read(row, readers) for row in rows] if readers else rows

    def _through_the_orm(self, arguments: Arguments) -> list[Any]:
        def keep(execute: Callable[..., Any], sql: str, parameters: Any, *rest: Any) -> Any:
            # On a new connection Django also makes queries of its own.
            if not any(isinstance(each, _Argument) for each in parameters or ()):
                return execute(sql, parameters, *rest)
            if self._kinds:
                self._statement = sql, parameters, self._readers()
            return execute(sql, _filled(parameters, arguments), *rest)

        with connection.execute_wrapper(keep):
            return list(self._queryset.all())

    def _readers(self) -> list[tuple[int, Reader]]:
        known = _SQLITE_READERS if connection.vendor == "sqlite" else _READERS
        return [(place, known[kind]) for place, kind in enumerate(self._kinds) if kind in known]


def _field(model: Any, column: str) -> Any:
    """None for an annotation, which is taken as the database gives it."""
    name, _, rest = column.partition("__")
    fields = model._meta.get_fields()
    field = next((each for each in fields if each.name == name), None)
    return _field(field.related_model, rest) if field and rest else field


def _filled(parameters: Sequence[Any], arguments: Arguments) -> list[Any]:
    return [_stored(arguments[each]) if type(each) is _Argument else each for each in parameters]


def _stored(value: int | str | datetime) -> int | str | datetime:
    if isinstance(value, datetime) and connection.vendor == "sqlite":
        return str(value.astimezone(UTC).replace(tzinfo=None))
    return value


def _read(row: Sequence[Any], readers: list[tuple[int, Reader]]) -> tuple[Any, ...]:
    values = list(row)
    for place, reader in readers:
        if values[place] is not None:
            values[place] = reader(values[place])
    return tuple(values)
