"""Web Push: an encrypted (RFC 8291), signed (RFC 8292) post to a push service (RFC 8030).

Its libraries are large, so others import this module inside the function that needs it.
"""

import asyncio
import logging
import time
from enum import Enum, auto
from functools import cache, lru_cache
from http import HTTPStatus
from ssl import SSLContext
from typing import NamedTuple
from urllib.parse import urlsplit

import http_ece
import httpx
from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat
from django.conf import settings
from django.utils.http import urlsafe_base64_encode
from py_vapid import Vapid

from games.push.models import Subscription, VapidKey, allowed_origin

HOUR = 60 * 60
TIME_TO_LIVE = 3 * 24 * HOUR  # for which the service keeps a message for a device that is off
TIMEOUT = 10  # seconds, for a whole exchange

logger = logging.getLogger(__name__)


class PushMessage(NamedTuple):
    subscription: Subscription
    payload: bytes
    topic: str  # a later message replaces an undelivered one of the same topic


class Delivery(Enum):
    DONE = auto()  # it was taken, may have been, or never will be
    TRY_LATER = auto()
    GONE = auto()  # the subscription no longer exists


def is_public_key(point: bytes) -> bool:
    try:
        ec.EllipticCurvePublicKey.from_encoded_point(ec.SECP256R1(), point)
    except ValueError:
        return False
    return True


def site_key() -> str:
    """The site's private key as PEM. The first call creates it."""
    spare = Vapid(ec.generate_private_key(ec.SECP256R1())).private_pem().decode()
    return VapidKey.objects.get_or_create(id=1, defaults={"pem": spare})[0].pem


def public_key(pem: str) -> str:
    """What a browser subscribes with, as its applicationServerKey."""
    key = Vapid.from_pem(pem.encode()).public_key
    return urlsafe_base64_encode(key.public_bytes(Encoding.X962, PublicFormat.UncompressedPoint))


async def send_all(messages: list[PushMessage], pem: str) -> list[Delivery]:
    """Send the messages concurrently. httpx follows no redirect unless it is told to."""
    timeout = httpx.Timeout(None, connect=TIMEOUT / 2)
    async with httpx.AsyncClient(
        verify=_certificates(), timeout=timeout, trust_env=False
    ) as client:
        return await asyncio.gather(*(_send(client, message, pem) for message in messages))


async def _send(client: httpx.AsyncClient, message: PushMessage, pem: str) -> Delivery:
    if not (origin := allowed_origin(message.subscription.endpoint)):  # it has left the list
        return Delivery.GONE
    try:
        async with asyncio.timeout(TIMEOUT):
            status = await _post(client, message, _authorization(pem, origin, time.time() // HOUR))
    except Exception as error:  # whatever one player's address causes, it must stop no other's
        logger.warning("The push service %s did not answer (%s).", origin, type(error).__name__)
        never_arrived = isinstance(error, httpx.ConnectError | httpx.ConnectTimeout)
        return Delivery.TRY_LATER if never_arrived else Delivery.DONE
    if status in (HTTPStatus.NOT_FOUND, HTTPStatus.GONE):
        return Delivery.GONE
    if not httpx.codes.is_success(status):
        logger.warning("The push service %s refused a notice (%d).", origin, status)
    is_busy = status == HTTPStatus.TOO_MANY_REQUESTS or httpx.codes.is_server_error(status)
    return Delivery.TRY_LATER if is_busy else Delivery.DONE


async def _post(client: httpx.AsyncClient, message: PushMessage, authorization: str) -> int:
    """Post one message and return the status. The body may be endless, so it stays unread."""
    subscription = message.subscription
    body = http_ece.encrypt(
        message.payload,
        private_key=ec.generate_private_key(ec.SECP256R1()),
        dh=bytes(subscription.p256dh),
        auth_secret=bytes(subscription.auth),
    )
    headers = {
        "Authorization": authorization,
        "Content-Encoding": "aes128gcm",
        "TTL": str(TIME_TO_LIVE),
        "Topic": message.topic,
        "Urgency": "high",  # so that a sleeping phone gets it at once
    }
    async with client.stream(
        "POST", subscription.endpoint, headers=headers, content=body
    ) as answer:
        return answer.status_code


@lru_cache(maxsize=64)
def _authorization(pem: str, origin: str, hour: float) -> str:
    """The VAPID header. Apple wants at most one token an hour, and a public name as `sub`."""
    vapid = Vapid.from_pem(pem.encode())
    vapid.conf["no-strict"] = True  # allows a host name without a dot
    site = urlsplit(settings.PUBLIC_URL).netloc or "localhost"
    claims = {"aud": origin, "sub": f"https://{site}", "exp": int(hour + 12) * HOUR}
    return str(vapid.sign(claims)["Authorization"])


@cache
def _certificates() -> SSLContext:
    return httpx.create_ssl_context()
