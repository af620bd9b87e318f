from ipaddress import ip_network

import pytest
from django.utils import timezone

from games.online.models import Room
from games.players.models import Usage


def test_too_many_new_rooms_are_refused_until_the_hour_is_up(db, visitor, settings):
    settings.ROOMS_PER_HOUR = 2
    pages = [visitor.open("/online/").press("Create room") for _ in range(3)]
    assert [page.code for page in pages] == [200, 200, 429]
    assert 3500 < int(pages[-1].response.headers["Retry-After"]) <= 3600
    assert "has made too many rooms. Try again in 60 minutes." in pages[-1].text()
    assert Room.objects.count() == 2
    Usage.objects.update(until=timezone.now())
    assert visitor.open("/online/").press("Create room").code == 200


def test_codes_for_linking_have_a_count_and_a_cause_of_their_own(db, visitor, settings):
    settings.ROOMS_PER_HOUR = 2
    start = visitor.open("/history/move/")
    pages = [start.press("Get a code") for _ in range(3)]
    assert [page.code for page in pages] == [200, 200, 429]
    assert "Your network has asked for too many codes. Try" in pages[-1].text()
    assert visitor.open("/online/").press("Create room").code == 200


def test_after_too_many_wrong_codes_only_players_get_in(room, visitor, settings):
    settings.WRONG_CODES_PER_HOUR = 3
    guesses = ["/g/AAAAAAAAA/", "/g/CCCCCCCCC/", "/online/?code=DDDDDDDDD", "/g/EEEEEEEEE/"]
    assert [visitor.open(url).code for url in guesses] == [404, 404, 404, 429]
    assert "Your network has tried too many wrong codes. Try" in room.watcher.text()
    assert room.play(15).x.board == "X...O...."


def test_each_code_in_a_sentence_is_a_try_of_its_own(room, visitor, settings):
    settings.WRONG_CODES_PER_HOUR = 3
    typed = f"333-333-333 or 444-444-444 or {room.code}"
    assert [visitor.open("/online/", params={"code": typed}).code for _ in "12"] == [200, 429]


@pytest.mark.parametrize(
    ("proxies", "first", "second", "same_visitor"),
    [
        ([], "192.0.2.1", "192.0.2.2", True),
        (["192.0.2.0/24"], "198.51.100.1", "198.51.100.2", True),
        (["127.0.0.1"], "192.0.2.1", "192.0.2.2", False),
        (["127.0.0.1"], "198.51.100.1, 192.0.2.1", "198.51.100.2, 192.0.2.1", True),
        (["127.0.0.0/8"], "192.0.2.1, 127.0.0.9", "192.0.2.2, 127.0.0.9", False),
        (["127.0.0.1"], "::ffff:192.0.2.1", "::ffff:192.0.2.2", False),
        (["127.0.0.1"], "::ffff:192.0.2.1", "192.0.2.1", True),
        (["127.0.0.1"], "192.0.2.1:4711", "192.0.2.1:4712", True),
        (["127.0.0.1"], "192.0.2.1:4711", "192.0.2.2:4711", False),
        (["127.0.0.0/8"], "192.0.2.1,127.0.0.9:80", "192.0.2.2,127.0.0.9:80", False),
        (["127.0.0.1"], "[2001:db8::1]:4711", "[2001:db8::2]", True),
        (["127.0.0.1"], "[2001:db8:0:1::1]:4711", "[2001:db8:0:2::1]:4711", False),
        (["127.0.0.1"], "2001:db8::1", "2001:db8::2", True),
        (["127.0.0.1"], "2001:db8:0:1::1", "2001:db8:0:2::1", False),
        (["127.0.0.0/8"], "192.0.2.1" + ",127.0.0.9" * 19, "192.0.2.2" + ",127.0.0.9" * 19, False),
        (["127.0.0.0/8"], "192.0.2.1" + ",127.0.0.9" * 20, "192.0.2.2" + ",127.0.0.9" * 20, True),
    ],
)
def test_a_forwarded_address_is_believed_only_from_a_configured_proxy(
    db, visitor, settings, proxies, first, second, same_visitor
):
    settings.WRONG_CODES_PER_HOUR = 1
    settings.TRUSTED_PROXIES = [ip_network(proxy) for proxy in proxies]
    codes = [visitor.open("/g/A/", headers={"X-Forwarded-For": by}).code for by in (first, second)]
    assert codes == [404, 429 if same_visitor else 404]


@pytest.mark.parametrize(
    ("count", "first", "second", "same_visitor"),
    [
        (1, "192.0.2.1", "192.0.2.2", False),
        (1, "198.51.100.1, 192.0.2.1", "198.51.100.2, 192.0.2.1", True),
        (2, "192.0.2.1, 203.0.113.9", "192.0.2.2, 203.0.113.9", False),
        (2, "192.0.2.1, 203.0.113.8", "192.0.2.1, 203.0.113.9", True),
        (2, "198.51.100.1, 192.0.2.1, 203.0.113.9", "198.51.100.2, 192.0.2.1, 203.0.113.9", True),
        (3, "192.0.2.1", "192.0.2.2", False),
    ],
)
def test_proxies_of_unknown_address_are_counted(
    db, visitor, settings, count, first, second, same_visitor
):
    settings.WRONG_CODES_PER_HOUR, settings.PROXY_COUNT = 1, count
    codes = [visitor.open("/g/A/", headers={"X-Forwarded-For": by}).code for by in (first, second)]
    assert codes == [404, 429 if same_visitor else 404]


@pytest.mark.parametrize("claim", ["https", "HTTPS", "https, https", "https,http"])
@pytest.mark.parametrize(("proxies", "scheme"), [([], "http:"), (["127.0.0.1"], "https:")])
def test_a_forwarded_scheme_is_believed_only_from_a_configured_proxy(
    visitor, settings, proxies, scheme, claim
):
    settings.TRUSTED_PROXIES = [ip_network(proxy) for proxy in proxies]
    page = visitor.open(headers={"X-Forwarded-Proto": claim})
    assert page.html.select_one("[property='og:image']")["content"].startswith(scheme)
