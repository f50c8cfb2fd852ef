from django import template
from django.conf import settings
from django.http import HttpRequest

from accounts import addresses
from accounts.onward import onward_path

register = template.Library()
register.filter("onward", onward_path)


@register.filter
def needs_verifying(request: HttpRequest) -> bool:
    return addresses.visitor_needs_verifying(request)


@register.simple_tag
def has_mail_server() -> bool:
    return bool(settings.EMAIL_URL)
