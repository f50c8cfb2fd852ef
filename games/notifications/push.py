"""Web push: a line on the lock screen, which names no domino."""

import json
from datetime import timedelta
from http import HTTPStatus

from django.urls import reverse
from pywebpush import WebPusher

from accounts.models import PushSubscription
from games.models import Notice
from games.notifications import vapid
from games.notifications.club_mails import club_news
from games.notifications.errors import DeliveryError, OvertakenError
from games.notifications.http import check_status, post
from games.notifications.mails import seat_position
from games.notifications.news import bulletin
from games.notifications.timing import awaits_move
from games.services import push_devices
from games.voice import alerts
from games.voice.reader import reading_as

KEEP_FOR = timedelta(hours=12)

_SERVICE = "The push service"
_DEAD = (HTTPStatus.NOT_FOUND, HTTPStatus.GONE)


def send(notice: Notice) -> None:
    """One device reached is enough: a retry for another would ring this one again."""
    if notice.user is None:
        raise OvertakenError
    with reading_as(notice.user):
        message = json.dumps(_message(notice)).encode()
    # A phone that is saving power wakes only for "high".
    urgency = "high" if awaits_move(notice) or notice.kind == Notice.Kind.TEST else "normal"
    reached, errors = False, []
    for device in PushSubscription.objects.filter(user=notice.user):
        try:
            reached |= _push(device, message, urgency)
        except DeliveryError as error:
            errors.append(error)
    if not reached:
        raise min(errors, key=lambda error: error.is_permanent) if errors else OvertakenError


def _message(notice: Notice) -> dict[str, str]:
    if notice.kind == Notice.Kind.TEST:
        return {
            "title": "Unlucky 7s",
            "body": alerts.device_test(),
            "url": reverse("mail_settings"),
        }
    if notice.kind == Notice.Kind.NEWS:
        news = bulletin(notice)
        return {"title": news.game_name, "body": news.sentence, "url": news.path}
    if notice.kind == Notice.Kind.CLUB:
        club = club_news(notice)
        path = reverse("home") if club.view.me.has_left else reverse("club", args=[club.view.id])
        return {"title": club.view.name, "body": " ".join(club.sentences), "url": path}
    table = seat_position(notice).table
    return {
        "title": alerts.title(notice.kind, table),
        "body": alerts.place(table),
        "url": reverse("game", args=[table.game.id]),
    }


def _push(device: PushSubscription, message: bytes, urgency: str) -> bool:
    """False if the subscription is dead."""
    if push_devices.is_known_service(device.endpoint):
        keys = {"p256dh": device.p256dh, "auth": device.auth}
        body = WebPusher({"endpoint": device.endpoint, "keys": keys}).encode(message)["body"]
        headers = vapid.current_authorization(device.endpoint) | {
            "Content-Encoding": "aes128gcm",
            "TTL": str(KEEP_FOR.seconds),
            "Urgency": urgency,
        }
        status = post(_SERVICE, device.endpoint, data=body, headers=headers)
        if status not in _DEAD:
            check_status(_SERVICE, status)
            return True
    push_devices.remove_device(device.user_id, device.endpoint)
    return False
