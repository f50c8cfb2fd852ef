from allauth.account.views import password_set
from django.urls import include, path
from django.views.generic import TemplateView

from accounts.views import AddressView, ResetView, VerifyView, owner_only

mail_state = TemplateView.as_view(template_name="account/mail_state.html")

urlpatterns = [
    path("accounts/email/", owner_only(AddressView.as_view()), name="account_email"),
    path("accounts/password/set/", owner_only(password_set), name="account_set_password"),
    path("accounts/password/reset/", ResetView.as_view(), name="account_reset_password"),
    path("accounts/confirm-email/", VerifyView.as_view(), name="account_email_verification_sent"),
    path("accounts/mail-state/", mail_state, name="account_mail_state"),
    path("accounts/", include("allauth.urls")),
]
