from django.urls import include, path

from accounts.middleware import not_found, wordless
from accounts.onward import too_many_tries
from unlucky7s import admin, health

handler404 = not_found
handler429 = too_many_tries

urlpatterns = [
    path("healthz", wordless(health.healthz), name="healthz"),
    path("admin/", admin.site.urls),
    path("", include("games.web.urls")),
    path("", include("games.api.urls")),
    path("", include("accounts.urls")),
]
