from django.urls import include, path

urlpatterns = [
    path("", include("games.web.urls")),
    path("", include("accounts.urls")),
]
