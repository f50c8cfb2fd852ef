from django.urls import include, path

urlpatterns = [
    path("", include("games.web.table.urls")),
    path("", include("games.web.lobby.urls")),
    path("", include("games.web.clubs.urls")),
    path("", include("games.web.mail.urls")),
    path("", include("games.web.accounts.urls")),
]
