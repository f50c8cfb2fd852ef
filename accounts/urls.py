from django.urls import include, path
from django.views.generic import TemplateView

from accounts.views import AddressView, ResetView, VerifyView

mail_state = TemplateView.as_view(template_name="account/mail_state.html")

urlpatterns = [
    path("accounts/email/", AddressView.as_view(), name="account_email"),
    path("accounts/password/reset/", ResetView.as_view(), name="account_reset_password"),
    path("accounts/confirm-email/", VerifyView.as_view(), name="account_email_verification_sent"),
    path("accounts/mail-state/", mail_state, name="account_mail_state"),
    path("accounts/", include("allauth.urls")),
]
