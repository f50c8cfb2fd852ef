from django.urls import path
from django.views.generic import TemplateView

page = TemplateView.as_view(template_name="front.html")

urlpatterns = [
    path("", page, name="home"),
    path("next", page, name="next"),
    path("games/new/", page, name="new_game"),
    path("practice/", page, name="practice"),
    path("join/<slug:token>/", page, name="join"),
    path("games/<int:game_id>/options/", page, name="game_options"),
    path("games/<int:game_id>/options/come-back/", page, name="come_back"),
    path("games/<int:game_id>/rematch/", page, name="rematch"),
    path("games/<int:game_id>/scores/", page, name="scores"),
    path("games/<int:game_id>/rounds/<int:number>/", page, name="round"),
    path("results/", page, name="results"),
    path("settings/", page, name="settings"),
]
