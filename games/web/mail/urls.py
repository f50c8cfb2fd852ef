from django.urls import include, path, re_path

from games.web.mail import answers, devices, moves, preferences, shortcuts

urlpatterns = [
    path("move/<str:token>/", moves.move, name="mail_move"),
    path("shortcuts/<str:token>/", shortcuts.page, name="mail_shortcuts"),
    path("answer/<str:token>/<int:number>/", answers.answer, name="mail_answer"),
    path("unsubscribe/<str:token>/", preferences.unsubscribe, name="unsubscribe"),
    re_path(r"^(?:move|unsubscribe)/[^/]*/.", moves.dead_link),
    re_path(r"^shortcuts/[^/]*/.", moves.dead_link),
    re_path(r"^answer/.", moves.dead_link),
    path("settings/mail/", preferences.mail_settings, name="mail_settings"),
    path("settings/mail/test/", preferences.send_test, name="mail_test"),
    path("settings/mail/resume/", preferences.resume, name="mail_resume"),
    path("settings/mail/revoke/", preferences.revoke, name="mail_revoke"),
    path("settings/mail/push/on/", devices.turn_on, name="push_on"),
    path("settings/mail/push/off/", devices.turn_off, name="push_off"),
    path("sw.js", devices.service_worker, name="service_worker"),
    path("anymail/", include("games.web.mail.providers")),
]
