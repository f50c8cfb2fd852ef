"""The page in Settings for API tokens."""

from django import forms
from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_POST

from accounts.models import NAME_LENGTH
from accounts.text import one_line
from games.notifications.links import page_url
from games.selectors.api_tokens import token_cards
from games.services import api_tokens
from games.services.errors import RefusedError
from games.web.lobby.actions import posted
from games.web.players import PlayerRequest, player_view


class TokenForm(forms.Form):
    name = forms.CharField(
        label=_("What it is for"),
        help_text=_("A name to know it by, such as “My bot”."),
        max_length=NAME_LENGTH,
    )


@player_view
def tokens(request: PlayerRequest) -> HttpResponse:
    form, secret = TokenForm(posted(request)), ""
    if form.is_valid():
        try:
            secret = api_tokens.make_token(request.user, one_line(form.cleaned_data["name"]))
        except RefusedError as refusal:
            form.add_error("name", str(refusal))
    context = {
        # No redirect follows, since the secret would have to be stored on the way.
        "form": TokenForm() if secret else form,
        "secret": secret,
        "tokens": token_cards(request.user.pk),
        "schema_url": page_url("api:openapi-json"),
    }
    return render(request, "lobby/api_tokens.html", context)


@require_POST
@player_view
def revoke(request: PlayerRequest, token_id: int) -> HttpResponse:
    api_tokens.revoke_token(request.user, token_id)
    messages.success(request, _("That token no longer works."))
    return redirect("api_tokens")
