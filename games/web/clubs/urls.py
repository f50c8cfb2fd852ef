from django.urls import include, path

from games.web.clubs import by_link, hosting, joining, page

one_club = [
    path("", page.club, name="club"),
    path("sit-out/", page.sit_out, name="club_sit_out"),
    path("deal-in/", page.deal_in, name="club_deal_in"),
    path("leave/", page.leave, name="club_leave"),
    path("options/", hosting.options, name="club_options"),
    path("deal/", hosting.deal_now, name="club_deal"),
    path("link/", hosting.renew_link, name="club_link"),
    path("remove/<int:member_id>/", hosting.remove, name="club_remove"),
]

urlpatterns = [
    path("games/<int:game_id>/club/", joining.found, name="found_club"),
    path("clubs/<int:club_id>/", include(one_club)),
    path("clubs/join/<slug:token>/", joining.join, name="club_join"),
    path("clubs/member/<str:token>/", by_link.member, name="mail_member"),
]
