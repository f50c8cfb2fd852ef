from django.urls import include, path

from unlucky7s import admin, health

urlpatterns = [
    path("healthz", health.healthz, name="healthz"),
    path("admin/", admin.site.urls),
    path("", include("games.web.urls")),
    path("", include("accounts.urls")),
]
