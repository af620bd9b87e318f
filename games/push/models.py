"""The site's key, the devices that take turn notices, and the notices still to be sent."""

import re

from django.conf import settings
from django.db import models

from games.online.models import Room
from games.players.models import Device
from games.players.saving import PlayerRequest

MAX_ENDPOINT_LENGTH = 2048


# Chrome's, that of Chromium's other builds, Firefox's, Safari's and Edge's.
BROWSERS_OWN = re.compile(
    r"https://(fcm\.googleapis\.com|jmt17\.google\.com|updates\.push\.services\.mozilla\.com"
    r"|([a-z0-9-]+\.)+(push\.apple\.com|notify\.windows\.com))"
)


class VapidKey(models.Model):
    """The site's one signing key. As a row, it is shared by all nodes and kept by a backup."""

    pem = models.TextField()


class Subscription(models.Model):
    """Where a device takes notices. It goes with the device, and so with signing out."""

    device = models.OneToOneField(Device, models.CASCADE)
    endpoint = models.CharField(max_length=MAX_ENDPOINT_LENGTH, unique=True)
    # The browser's public key and secret for RFC 8291, under the Push API's names.
    p256dh = models.BinaryField()
    auth = models.BinaryField()
    language = models.CharField(max_length=16)


def subscription_of(request: PlayerRequest) -> models.QuerySet[Subscription]:
    """This device's subscription, if any. It loads no session, which would count as a visit."""
    return Subscription.objects.filter(device__digest=request.session.digest)


class PendingNotice(models.Model):
    """A turn or an ending that a device is to be told of, unless its player is shown it first."""

    # Without constraints, so that neither a move nor signing out fails when the two meet. A row
    # that is left over then is never sent, and goes with its last try.
    subscription = models.ForeignKey(Subscription, models.CASCADE, db_constraint=False)
    room = models.ForeignKey(Room, models.CASCADE, db_constraint=False, db_index=False)
    revision = models.PositiveIntegerField()  # of the room, which brought the news
    due_at = models.DateTimeField(db_index=True)  # by the database's clock, which all nodes share
    tries = models.PositiveSmallIntegerField(default=0)

    class Meta:
        constraints = (
            models.UniqueConstraint(fields=["room", "subscription"], name="no_notice_twice"),
        )


def allowed_origin(endpoint: str) -> str | None:
    """The origin of an endpoint that the server may post to, else None.

    A browser names the endpoint, and only this stops a forged one. It also refuses whatever two
    parsers might read differently.
    """
    parts = re.fullmatch(r"(https?://[a-z0-9.:\[\]-]+)/[!-~]*", endpoint)
    if parts and (parts[1] in settings.PUSH_SERVICES or BROWSERS_OWN.fullmatch(parts[1])):
        return parts[1]
    return None
