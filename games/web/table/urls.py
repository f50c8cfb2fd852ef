from django.urls import include, path
from django.views.generic import TemplateView

from games.engine.sizes import TABLE_SIZES
from games.web.lobby import reviewing
from games.web.table import actions, lesson, views

rules = TemplateView.as_view(
    template_name="rules.html", extra_context={"sizes": tuple(TABLE_SIZES.values())}
)

table_actions = [
    path("plan/", actions.save_plan, name="table_plan"),
    path("shortcuts/", actions.take_shortcut, name="table_shortcuts"),
    path("plan/shortcuts/", actions.take_shortcut_in_panel, name="table_plan_shortcuts"),
    path("hint/", actions.ask_for_hint, name="table_hint"),
    path("chat/", actions.say, name="table_chat"),
    path("chat/read/", actions.read_chat, name="table_chat_read"),
    path("notes/", actions.save_notes, name="table_notes"),
    path("presence/", actions.show_presence, name="table_presence"),
    path("seen/", actions.mark_seen, name="table_seen"),
    path("nudge/<int:seat_id>/", actions.nudge, name="table_nudge"),
    path("stand-in/<int:seat_id>/", actions.call_stand_in, name="table_stand_in"),
    path("back/", actions.come_back, name="table_back"),
    path("resume/", actions.resume, name="table_resume"),
    path("end/agree/", actions.agree_to_end, name="table_agree"),
    path("end/decline/", actions.decline_to_end, name="table_decline"),
]

urlpatterns = [
    path("poll/<int:game_id>/<slug:signature>/", views.poll, name="poll"),
    path("poll/<int:game_id>/<int:user_id>/<slug:signature>/", views.seat_poll, name="seat_poll"),
    path("games/<int:game_id>/", views.game, name="game"),
    path("games/<int:game_id>/table/", include(table_actions)),
    path("games/<int:game_id>/rounds/<int:number>/review/", reviewing.review, name="review"),
    path("watch/<slug:token>/", views.watch, name="watch"),
    path("watch/<slug:token>/poll/", views.watch_poll, name="watch_poll"),
    path("rules/", rules, name="rules"),
    path("lesson/", lesson.lesson_page, name="lesson"),
]
