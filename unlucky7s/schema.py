"""What the migrations say of the tables, as they are now and as they were in earlier versions.

Django documents no way to get an earlier version's models without running a migration, so this
module alone leans on its migration loader.
"""

from django.db import connection, models
from django.db.migrations.loader import MigrationLoader

Migration = tuple[str, str]
Table = type[models.Model]


def known_migrations() -> set[Migration]:
    return set(MigrationLoader(None).disk_migrations)


def applied_migrations() -> set[Migration]:
    return set(MigrationLoader(connection).applied_migrations)


def tables_at(migrations: list[Migration]) -> list[Table]:
    apps = MigrationLoader(None).project_state(migrations).apps
    return [model for model in apps.get_models(include_auto_created=True) if not model._meta.proxy]
