"""What is refused before it is stored. No address here is ever called."""

import pytest

from games.push.models import Subscription, allowed_origin
from tests.support.push import decode, encode, post_subscription


@pytest.mark.parametrize(
    "origin",
    [
        "https://fcm.googleapis.com",
        "https://jmt17.google.com",
        "https://updates.push.services.mozilla.com",
        "https://web.push.apple.com",
        "https://wns2-par02p.notify.windows.com",
    ],
)
def test_the_browsers_own_services_are_allowed(origin):
    assert allowed_origin(f"{origin}/w/?token=BQY%2b:A_-=") == origin


@pytest.mark.parametrize(
    "endpoint",
    [
        "http://fcm.googleapis.com/a",
        "https://fcm.googleapis.com:8443/a",
        "https://fcm.googleapis.com.example.org/a",
        "https://fcm.googleapis.com@example.org/a",
        "https://fcm.googleapis.com:a@example.org/a",
        "https://example.org\\@fcm.googleapis.com/a",
        "https://example.org/https://fcm.googleapis.com/a",
        "https://example.org#.push.apple.com/a",
        "https://example.org?.push.apple.com/a",
        "https://notpush.apple.com/a",
        "https://fcm-googleapis.com/a",
        "https://storage.googleapis.com/a",
        "https://fcm.googleapis.com/a\r\nHost: example.org",
        "https://fcm.googleapis.com/a\n",
        "https://ｆｃｍ.googleapis.com/a",
        "https://push.example/a",
        "https://push.example:81/a",
        "http://push.example:8/a",
        "http://push.example:811/a",
        "https://localhost/a",
        "file:///a",
        "",
    ],
)
def test_no_other_address_is_allowed(settings, endpoint):
    settings.PUSH_SERVICES = ["http://push.example:81"]
    assert allowed_origin("http://push.example:81/a") == "http://push.example:81"
    assert allowed_origin(endpoint) is None


def off_the_curve(key):
    return encode(decode(key)[:-1] + bytes([decode(key)[-1] ^ 1]))


@pytest.mark.parametrize(
    ("field", "spoil"),
    [
        ("endpoint", lambda good: "https://push.example/a"),
        ("endpoint", lambda good: good.ljust(2049, "a")),
        ("endpoint", lambda good: good + "\0"),
        ("p256dh", off_the_curve),
        ("p256dh", lambda good: encode(b"\2" + decode(good)[1:33])),
        ("p256dh", lambda good: good * 2),
        ("auth", lambda good: good[:-1]),
        ("auth", lambda good: "ä" * 22),
        *[(name, lambda good: "") for name in ("endpoint", "p256dh", "auth")],
    ],
)
def test_a_bad_subscription_is_refused_and_the_good_one_stays(room, ben, field, spoil):
    answer = post_subscription(room.people["o"], ben.fields | {field: spoil(ben.fields[field])})
    assert (answer.code, answer.text("body")) == (
        422,
        "This browser’s notices do not work with this site.",
    )
    assert Subscription.objects.get().endpoint == ben.fields["endpoint"]


def test_a_device_has_one_subscription_and_an_address_one_device(service, room, ben):
    newer = service.subscribe(room.people["o"])
    assert Subscription.objects.get().endpoint == newer.fields["endpoint"]
    assert post_subscription(room.people["x"], newer.fields).code == 204
    found = [room.people[side].open("/push/status/").response.json() for side in "xo"]
    assert found == [{"subscribed": True}, {"subscribed": False}]


def test_only_a_player_subscribes_and_only_they_turn_it_off(room, ben):
    assert post_subscription(room.watcher.visitor, ben.fields).code == 403
    url, data = room.people["o"].open("/history/move/").form_of("Turn off")
    data["csrfmiddlewaretoken"] = room.people["x"].cookie("tictactoe_csrf")
    room.people["x"].request("POST", url, data=data)
    assert Subscription.objects.count() == 1


def test_what_the_worker_fetches_is_no_visit(room, ben):
    device = Subscription.objects.get().device
    device.last_used = long_ago = device.last_used.replace(year=2020)
    device.save()
    assert [room.people["o"].open(url).code for url in ("/worker.js", "/push/status/")] == [200] * 2
    device.refresh_from_db()
    assert device.last_used == long_ago
