from django.urls import include, path

from accounts.onward import too_many_tries
from unlucky7s import admin, health

handler429 = too_many_tries

urlpatterns = [
    path("healthz", health.healthz, name="healthz"),
    path("admin/", admin.site.urls),
    path("", include("games.web.urls")),
    path("", include("games.api.urls")),
    path("", include("accounts.urls")),
]
