from django.urls import include, path

from accounts.views import AddressView

urlpatterns = [
    path("accounts/email/", AddressView.as_view(), name="account_email"),
    path("accounts/", include("allauth.urls")),
]
