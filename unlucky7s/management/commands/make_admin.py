import secrets
from typing import Any

from allauth.account.models import EmailAddress
from django.conf import settings
from django.contrib.auth.hashers import make_password
from django.core.exceptions import ValidationError
from django.core.management import BaseCommand, CommandError, CommandParser
from django.db import DatabaseError, transaction
from django.urls import reverse

from accounts.models import NAME_LENGTH, User
from accounts.sendable import checked_address
from games.services.ownership import shut_out_others


class Command(BaseCommand):
    help = "Lets an account into the admin site, and first makes the account if there is none."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("email")

    def handle(self, *args: Any, email: str, **options: Any) -> None:
        try:
            email = checked_address(email)
            with transaction.atomic():
                for user in User.objects.filter(email=email, opened_by_link=True):
                    shut_out_others(user)
                promoted = User.objects.filter(email=email).update(is_staff=True, is_superuser=True)
            if not promoted:
                self.make_account(email)
        except ValidationError as error:
            raise CommandError(f"{email} is not an email address that takes mail.") from error
        except DatabaseError as error:
            raise CommandError(f"Start the site once first. The database said: {error}") from error
        self.stdout.write(f"{email} can now open {settings.SITE_URL}{reverse('admin:index')}")

    def make_account(self, email: str) -> None:
        name, password = email.partition("@")[0][:NAME_LENGTH], secrets.token_urlsafe(12)
        # Hashing is slow, and on SQLite every player would wait for a transaction around it.
        password_hash = make_password(password)
        with transaction.atomic():
            user = User.objects.create(
                email=email, password=password_hash, name=name, is_staff=True, is_superuser=True
            )
            EmailAddress.objects.create(user=user, email=email, primary=True, verified=True)
        self.stdout.write(f"Made a new account, with the password {password}")
