"""The browsers that a player gets web push on."""

import base64
import re

from cryptography.hazmat.primitives.asymmetric import ec
from django.db import transaction
from django.db.models import Exists, OuterRef

from accounts.models import PushSubscription, User
from games.services.errors import RefusedError
from games.voice.refusals import MailRefusal

MOST_DEVICES = 10

# Chrome, Firefox, Safari and Edge. A browser names the address, so nothing else may be called.
_KNOWN_SERVICE = re.compile(
    r"https://(fcm\.googleapis\.com|jmt17\.google\.com|updates\.push\.services\.mozilla\.com"
    r"|[a-z0-9-]{1,63}\.push\.apple\.com|[a-z0-9-]{1,63}\.notify\.windows\.com)/[!-~]{1,900}"
)
_BASE64URL = re.compile(r"[\w-]{1,90}={0,2}", re.ASCII)
_AUTH_BYTES = 16
_POINT_BYTES = 65


def is_known_service(endpoint: str) -> bool:
    return bool(_KNOWN_SERVICE.fullmatch(endpoint))


@transaction.atomic
def add_device(user: User, endpoint: str, p256dh: str, auth: str) -> None:
    """A browser has one subscription, so it moves to whoever turned it on last."""
    if not is_known_service(endpoint):
        raise RefusedError(MailRefusal.unknown_push_service())
    if not _are_keys(p256dh, auth):
        raise RefusedError(MailRefusal.unreadable_push_keys())
    owners = [user.pk, *_owners(endpoint)]
    _lock(owners)
    PushSubscription.objects.update_or_create(
        endpoint=endpoint, defaults={"user": user, "p256dh": p256dh, "auth": auth}
    )
    newest = user.push_subscriptions.order_by("-pk").values_list("pk", flat=True)
    PushSubscription.objects.filter(pk__in=list(newest[MOST_DEVICES:])).delete()
    _update_has_push(owners)


@transaction.atomic
def remove_device(user_id: int, endpoint: str) -> None:
    _lock([user_id])
    PushSubscription.objects.filter(user_id=user_id, endpoint=endpoint).delete()
    _update_has_push([user_id])


def _owners(endpoint: str) -> list[int]:
    rows = PushSubscription.objects.filter(endpoint=endpoint)
    return list(rows.values_list("user_id", flat=True))


def _lock(user_ids: list[int]) -> None:
    """Or one device going while another comes could leave `has_push` wrong."""
    list(User.objects.select_for_update(no_key=True).filter(pk__in=user_ids).order_by("pk"))


def _update_has_push(user_ids: list[int]) -> None:
    has_device = Exists(PushSubscription.objects.filter(user=OuterRef("pk")))
    User.objects.filter(pk__in=user_ids).update(has_push=has_device)


def _are_keys(p256dh: str, auth: str) -> bool:
    if not (_BASE64URL.fullmatch(p256dh) and _BASE64URL.fullmatch(auth)):
        return False
    try:
        point, secret = (base64.urlsafe_b64decode(key + "==") for key in (p256dh, auth))
        ec.EllipticCurvePublicKey.from_encoded_point(ec.SECP256R1(), point)
    except ValueError:
        return False
    return (len(point), len(secret)) == (_POINT_BYTES, _AUTH_BYTES)
