"""A page that was left open across an upgrade is told so, and loses nothing."""

import json

import pytest

from tests.support.friends import Friends

TOLD = "An update has put this page out of date. Nothing is lost. Reload the page"
pages = pytest.mark.parametrize(
    "old",
    [{"Page-Language": "en"}, {"Page-Language": "en", "Page-Version": "1.9.0"}],
    ids=["from before pages named their version", "of another version"],
)


def post(page, button, headers):
    url, data = page.form_of(button)
    return page.visitor.request("POST", url, htmx=True, headers=headers, data=data)


@pages
def test_its_buttons_change_nothing(two_players, visitor, old):
    page = two_players.play(15)
    for button in ("#square-9", "Undo", "New game"):
        refused = post(page, button, old)
        assert (refused.code, refused.text("body")) == (409, TOLD)
        assert refused.response.headers["HX-Retarget"] == "#notice"
    reloaded = visitor.open()
    assert reloaded.board == "X...O...."
    own = json.loads(reloaded.html.body["data-hx-headers"])
    assert post(reloaded, "#square-9", own).board == "X...O...X"


@pages
def test_a_room_hears_it_in_place_of_the_next_move(db, arrive, old):
    room = Friends(arrive)
    room.o.press("Join")
    waiting = room.o
    room.play(5)
    before_version_7 = waiting.visitor.open(
        f"{room.url}changes/?revision=1", htmx=True, headers=old
    )
    for news in (waiting.changes(headers=old), before_version_7):
        assert (news.code, news.text("body")) == (409, TOLD)
    assert room.o.board == "....X...."
