"""What a push service may do, and what the server makes of it."""

import pytest

from games.push import notices, webpush
from games.push.models import PendingNotice, Subscription, VapidKey
from tests.support import linking
from tests.support.push import post_subscription
from tictactoe.startup.tasks import repeat


@pytest.mark.parametrize(
    ("answer", "posts", "is_kept"),
    [
        *[(taken, 1, True) for taken in (200, 201, 202)],
        *[(redirect, 1, True) for redirect in (301, 302, 307, 308)],
        *[(refusal, 1, True) for refusal in (400, 401, 403, 413)],
        *[(gone, 1, False) for gone in (404, 410)],
        *[(busy, 4, True) for busy in (429, 500, 503)],
        ("hang", 1, True),  # it may have been delivered
        ("hang up", 1, True),
    ],
)
def test_each_answer(room, ben, after, monkeypatch, caplog, answer, posts, is_kept):
    monkeypatch.setattr(webpush, "TIMEOUT", 1)
    ben.answer = answer
    room.x.play(5)
    after()
    after(290)
    assert len(ben.received) == 1
    for _ in range(6):
        after(300)
    assert (len(ben.received), Subscription.objects.exists()) == (posts, is_kept)
    assert not PendingNotice.objects.exists()
    assert ("push service" in caplog.text) == (answer not in (200, 201, 202, 404, 410))
    assert "/push/" not in caplog.text


def test_a_busy_service_is_not_asked_again_once_the_turn_has_been_shown(room, ben, after):
    ben.answer = 429
    room.x.play(5)
    after()
    assert room.o.message == "Your turn"
    after(301)
    assert len(ben.received) == 1


def test_a_service_that_cannot_be_reached_is_tried_again(service, room, ben, after):
    service.stop()
    room.x.play(5)
    after()
    assert PendingNotice.objects.get().tries == 1


def test_a_service_that_the_host_has_taken_off_the_list_is_not_called(room, ben, after, settings):
    settings.PUSH_SERVICES = []
    room.x.play(5)
    after()
    assert (ben.received, Subscription.objects.count()) == ([], 0)


def test_a_turn_that_comes_while_the_last_is_being_sent_is_not_lost(room, ben, after, monkeypatch):
    send_all = webpush.send_all

    def after_two_more_moves(*arguments):
        room.play(42)
        return send_all(*arguments)

    room.x.play(1)
    with monkeypatch.context() as patch:
        patch.setattr(webpush, "send_all", after_two_more_moves)
        after()
    after()
    assert len(ben.received) == 2


def test_more_than_a_batch_are_sent_in_one_go(service, room, ben, after, monkeypatch, arrive):
    monkeypatch.setattr(notices, "BATCH", 2)
    mailboxes = [ben]
    for _ in range(4):
        linking.link(room.people["o"], device := arrive())
        mailboxes.append(service.subscribe(device))
    room.x.play(5)
    after()
    assert [len(each.received) for each in mailboxes] == [1] * 5
    assert (len({each.site_key for each in mailboxes}), VapidKey.objects.count()) == (1, 1)


def test_the_token_names_the_sites_public_address(room, ben, after, settings):
    room.x.play(5)
    settings.PUBLIC_URL = "https://play.example"
    after()
    assert ben.received[0].claims["sub"] == "https://play.example"


def test_an_address_that_cannot_be_parsed_stops_no_other_notice(
    arrive, service, room, ben, after, settings
):
    settings.PUSH_SERVICES += ["http://127.0.0.1:port"]
    linking.link(room.people["o"], device := arrive())
    assert (
        post_subscription(device, ben.fields | {"endpoint": "http://127.0.0.1:port/"}).code == 204
    )
    room.x.play(5)
    after()
    assert (len(ben.received), PendingNotice.objects.count()) == (1, 0)


def test_a_hosts_proxy_settings_do_not_get_in_the_way(room, ben, after, monkeypatch):
    monkeypatch.setenv("no_proxy", "127.0.0.1,fd00::/8")
    room.x.play(5)
    after()
    assert len(ben.received) == 1


def test_a_periodic_task_outlives_its_own_fault(caplog):
    faults = [SystemExit, ValueError]

    def chore():
        raise faults.pop()

    with pytest.raises(SystemExit):
        repeat(0, chore)
    assert "A periodic task failed" in caplog.text
