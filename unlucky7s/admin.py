"""The admin site. Its operator plays too, so each page names the few fields that it may show."""

from typing import Any

from allauth.account.decorators import secure_admin_login
from django.contrib import admin
from django.db.models import Model, QuerySet
from django.http import HttpRequest

from accounts.models import User
from games.models import Club, Game, Member, Notice, Seat
from games.services.retries import retry_notices
from unlucky7s.logs import hide_secrets

site = admin.AdminSite()
site.site_header = site.site_title = "Unlucky 7s admin"
site.login = secure_admin_login(site.login)  # type: ignore[method-assign]


class DiscreetAdmin(admin.ModelAdmin[Any]):
    """Read-only unless a subclass says otherwise: games change only through the services."""

    ordering = ["-pk"]
    show_full_result_count = False

    def lookup_allowed(self, lookup: str, value: str, request: HttpRequest | None = None) -> bool:
        # Django would let the address bar filter on any field, and so spell out a token.
        return lookup.removesuffix("__exact") in self.list_filter

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: Model | None = None) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: Model | None = None) -> bool:
        return False


@admin.register(User, site=site)
class UserAdmin(DiscreetAdmin):
    list_display = ["name", "email", "is_active", "mail_stopped", "date_joined", "last_login"]
    list_filter = ["is_active", "is_superuser", "mail_stopped"]
    search_fields = ["name", "email"]
    # Whoever could change an address could sign in by code and look at the hand.
    readonly_fields = ["email", "is_superuser", "date_joined", "last_login", "turn_mail"]
    fields = ["name", "is_active", "mail_stopped", *readonly_fields]

    def has_change_permission(self, request: HttpRequest, obj: Model | None = None) -> bool:
        return admin.ModelAdmin.has_change_permission(self, request, obj)


class SeatInline(admin.TabularInline[Seat, Game]):
    model = Seat
    fields = readonly_fields = ("name", "score", "won", "deadline", "kept_by_stand_in")


@admin.register(Game, site=site)
class GameAdmin(DiscreetAdmin):
    list_display = ("name", "id", "status", "host", "seat_count", "round_number", "created_at")
    list_filter = ["status"]
    list_select_related = ["host"]
    search_fields = ["name"]
    fields = [
        *list_display,
        *("end_points", "end_rounds", "end_time", "turn_limit"),
        *("started_at", "finished_at", "end_reason"),
    ]
    inlines = [SeatInline]


class MemberInline(admin.TabularInline[Member, Club]):
    model = Member
    fields = readonly_fields = ("user", "status", "joined_at")


@admin.register(Club, site=site)
class ClubAdmin(DiscreetAdmin):
    list_display = ("name", "id", "host", "season", "game_count", "created_at")
    list_select_related = ["host"]
    search_fields = ["name"]
    fields = [*list_display, "seat_count", "season_length", "at_once", "deal_at"]
    inlines = [MemberInline]


@admin.register(Notice, site=site)
class FailedNoticeAdmin(DiscreetAdmin):
    list_display = fields = ("kind", "channel", "user", "game", "status", "attempts", "error")
    list_filter = ["status", "channel"]
    list_select_related = ["user", "game"]
    actions = ["retry"]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Notice]:
        # The full list would tell which plays were automatic: those with no turn notice.
        unsent = (Notice.Status.FAILED, Notice.Status.PENDING)
        return Notice.objects.filter(status__in=unsent).exclude(
            status=Notice.Status.PENDING, last_error=""
        )

    def changelist_view(self, request: HttpRequest, extra_context: Any = None) -> Any:
        return super().changelist_view(request, {"title": "Mail and notices that failed"})

    @admin.display(description="Last error")
    def error(self, notice: Notice) -> str:
        return hide_secrets(notice.last_error)

    @admin.action(description="Try sending again")
    def retry(self, request: HttpRequest, notices: QuerySet[Notice]) -> None:
        count = retry_notices(list(notices.values_list("pk", flat=True)))
        self.message_user(request, f"Queued to be sent again: {count}.")
