from django.apps import AppConfig
from django.contrib.auth.signals import user_logged_in

import unlucky7s.celery  # noqa: F401  (services publish through the current Celery app)
from unlucky7s.middleware import stamp_sign_in


class SiteConfig(AppConfig):
    name = "unlucky7s"
    verbose_name = "Unlucky 7s"

    def ready(self) -> None:
        user_logged_in.connect(stamp_sign_in)
