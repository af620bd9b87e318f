"""The manual's set-ups carry an online game, and log nothing that the privacy page denies."""

import re

import httpx
import pytest
from playwright.sync_api import expect

from tests.browser.test_online import meet, take_turns
from tests.hosting.parts import Caddy, Nginx
from tests.support import linking
from tests.support.visitor import Visitor

PLAYER = "127.0.0.77"  # on loopback too, and no part of the site has it

behind = pytest.mark.parametrize(
    "hosted", [{"proxy": Caddy}, {"proxy": Nginx}], ids=["caddy", "nginx"], indirect=True
)


def player(hosted, url=None, address=PLAYER):
    transport = httpx.HTTPTransport(verify=hosted.trust, local_address=address)
    return Visitor(url or hosted.url, transport=transport)


@behind
def test_after_a_game_and_a_link_no_log_holds_a_code_or_an_address(hosted, hosted_browser):
    x, o = meet(hosted_browser(), hosted_browser())
    take_turns(x, o, 14253)
    expect(o.status).to_contain_text("Winner: X")
    room = httpx.URL(x.page.url).path
    for tab in (x, o):
        tab.page.close()

    old, new = player(hosted), player(hosted)
    link = linking.get_code(old).response.url.path
    assert new.open(link).press("Link this device").notice == "This device is linked."
    key = f"/history/key/{linking.make_key(old).replace('-', '')}/"
    assert player(hosted).open(key).press("Link this device").notice == "This device is linked."
    paths = [room, link, key]
    plain = player(hosted, f"http://localhost:{hosted.proxy.plain_port}")
    for path in paths:
        assert plain.open(path, follow_redirects=False).code in (301, 308)
    for node in hosted.nodes:  # as during an upgrade
        node.stop()
    assert {new.open(path).code for path in paths} == {502}

    logs = "".join([hosted.proxy.logs, *(node.log for node in hosted.nodes)])
    secrets = [PLAYER, *(re.search("[A-Z0-9]{9,}", path)[0] for path in paths)]
    assert [secret for secret in secrets if secret in logs] == []


@behind
def test_each_address_has_limits_of_its_own_whatever_it_claims(hosted):
    hosted.restart_nodes(TICTACTOE_WRONG_CODES_PER_HOUR="1")
    one, another = player(hosted), player(hosted, address="127.0.0.78")
    claims = [{"X-Forwarded-For": f"192.0.2.{number}"} for number in (1, 2)]
    assert [one.open("/g/A/", headers=claim).code for claim in claims] == [404, 429]
    assert another.open("/g/A/").code == 404
