from django.urls import URLPattern, URLResolver, include, path, re_path

from games.web.lobby import (
    api_tokens,
    away,
    home,
    inviting,
    joining,
    looking_back,
    options,
    preferences,
    starting,
    waiting,
)

waiting_room = [
    path("poll/", waiting.poll, name="lobby_poll"),
    path("invite/", waiting.invite, name="lobby_invite"),
    path("computer/", waiting.add_computer, name="lobby_computer"),
    path("remove/<int:seat_id>/", waiting.remove_player, name="lobby_remove"),
    path("start/", waiting.start, name="lobby_start"),
    path("cancel/", waiting.cancel, name="lobby_cancel"),
    path("leave/", waiting.leave, name="lobby_leave"),
]

game_options = [
    path("", options.game_options, name="game_options"),
    path("away/", options.go_away, name="go_away"),
    path("pause/", options.pause, name="pause"),
    path("leave/", options.leave_seat, name="leave_seat"),
    path("offer/<int:seat_id>/", inviting.offer_seat, name="offer_seat"),
    path("offer/<int:seat_id>/open/", options.offer_kept_seat, name="offer_kept_seat"),
    path("end/", options.ask_to_end, name="ask_to_end"),
    path("watch/", options.share_watch_link, name="share_watch_link"),
    path("watch/revoke/", options.revoke_watch_link, name="revoke_watch_link"),
    path("memory/", options.set_memory_aid, name="set_memory_aid"),
    path("hints/", options.set_hints, name="set_hints"),
    path("webhook/", options.set_webhook, name="set_webhook"),
    path("webhook/remove/", options.remove_webhook, name="remove_webhook"),
]

one_game: list[URLPattern | URLResolver] = [
    path("lobby/", include(waiting_room)),
    path("options/", include(game_options)),
    path("invitations/<int:invitation_id>/withdraw/", inviting.withdraw, name="withdraw"),
    path("invitations/<int:invitation_id>/again/", inviting.send_again, name="invite_again"),
    path("rematch/", starting.rematch, name="rematch"),
    path("scores/", looking_back.scores, name="scores"),
    path("record/", looking_back.record, name="record"),
    path("rounds/<int:number>/", looking_back.round_page, name="round"),
    path("rounds/<int:number>/replay/", looking_back.replay, name="replay"),
]

urlpatterns = [
    path("", home.home, name="home"),
    re_path(r"^next/?$", home.next_game, name="next"),
    path("results/", home.results, name="results"),
    path("games/new/", starting.new_game, name="new_game"),
    path("games/practice/", starting.practice, name="practice"),
    path("games/<int:game_id>/", include(one_game)),
    path("stand-down/<int:game_id>/", options.stand_down, name="stand_down"),
    path("join/<slug:token>/", joining.join, name="join"),
    path("join/<slug:token>/decline/", joining.decline, name="decline"),
    # Comes before allauth's own, which knows nothing of invitations.
    path("accounts/signup/", joining.SignupView.as_view(), name="account_signup"),
    path("settings/", preferences.settings_page, name="settings"),
    path("settings/away/", away.go_away, name="away_everywhere"),
    path("settings/back/", away.come_back, name="come_back"),
    path("settings/time-zone/", preferences.learn_time_zone, name="learn_time_zone"),
    path("settings/quiet-hours/", preferences.answer_quiet_hours, name="quiet_hours"),
    path("settings/tokens/", api_tokens.tokens, name="api_tokens"),
    path("settings/tokens/<int:token_id>/revoke/", api_tokens.revoke, name="revoke_api_token"),
    path("settings/data/", preferences.my_data, name="my_data"),
    path("settings/delete/", preferences.delete_account, name="delete_account"),
]
