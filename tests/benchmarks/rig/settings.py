"""The real settings, with the floor pages added and quick passwords for seeding."""

from unlucky7s.settings import *  # noqa: F403

ROOT_URLCONF = "tests.benchmarks.rig.floors"
PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
