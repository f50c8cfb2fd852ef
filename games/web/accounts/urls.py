from django.urls import path, re_path

from games.notifications.tokens import TOKEN_PATTERN
from games.web.accounts import guests, languages, readers, rematches

urlpatterns = [
    # Comes before allauth's own, which can't tell who is coming.
    path("accounts/login/", readers.LoginView.as_view(), name="account_login"),
    re_path(
        rf"^join/(?P<token>[-\w]+)/(?P<proof>{TOKEN_PATTERN})/$", guests.invited, name="invited"
    ),
    path("language/", languages.choose, name="language"),
    path("language/<str:token>/", languages.choose_from_mail, name="mail_language"),
    path("rematch/<str:token>/", rematches.rematch, name="mail_rematch"),
]
