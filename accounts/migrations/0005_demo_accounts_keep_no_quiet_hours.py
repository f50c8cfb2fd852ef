"""Accounts that `demo` has made are known by their address, and get no quiet hours."""

from typing import Any

from django.db import migrations

DEMO_ADDRESS = r"^player[0-9]\.[0-9a-f]{8}@example\.test$"


def settle(apps: Any, schema_editor: Any) -> None:
    users = apps.get_model("accounts", "User").objects
    users.filter(email__regex=DEMO_ADDRESS).update(quiet_choice="chosen")


class Migration(migrations.Migration):
    dependencies = [("accounts", "0004_quiet_choice")]
    operations = [migrations.RunPython(settle, migrations.RunPython.noop)]
