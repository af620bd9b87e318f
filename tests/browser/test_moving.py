"""A phone and a laptop, passing things there and back."""

import pytest
from playwright.sync_api import expect

from tests.browser.states import answer, question

both_ways = pytest.mark.parametrize("scripts", [True, False], ids=["javascript", "no-javascript"])


def get_code(tab):
    return tab.open("/history/move/").press("Get a code").page.locator("#code").text_content()


def move(old, new):
    """Gives what the preview said. Both devices are told that it has worked."""
    code = get_code(old)
    new.open("/history/move/").page.fill("input[name=code]", code.lower())
    said = new.press("See what will arrive").page.locator(".facts li").all_text_contents()
    rooms = " Your rooms are under “Online”." if any("seat" in fact for fact in said) else ""
    expect(new.press("Bring it here").notice).to_have_text(f"Your games have arrived.{rooms}")
    expect((old if old.scripts else old.press("Refresh")).page.locator("h1")).to_have_text(
        "Your games have been fetched"
    )
    new.page.go_back()
    expect(new.page.locator("h1")).to_have_text("Your games have arrived")
    return said


@both_ways
@pytest.mark.slow
def test_a_half_played_game_a_lesson_and_a_room_go_there_and_back(
    phone, new_browser, friends, scripts
):
    small, large = phone(scripts), new_browser(scripts)
    small.open(friends.url).press("Join")
    friends.x.play(1)
    answer(question(small.open().choose(mode="local").play(14), "fork"), True)
    room = small.another().open(friends.url)

    assert move(small, large) == [
        "1 game that is not here yet",
        "Progress in the lessons",
        "1 seat in an online room",
    ]
    expect(room.refresh().page.locator("#message")).to_contain_text("Your seat has moved")
    large.open("/history/").press("Continue").play(253)
    answer(question(large, "fork"), True).open(friends.url).play(5)

    assert move(large, small) == [
        "The later moves of 1 game that is unfinished here",
        "1 result for the score",
        "Progress in the lessons",
        "1 seat in an online room",
    ]
    expect(large.open(friends.url).page.locator("#message")).to_contain_text("Your seat has moved")
    friends.x.play(2)
    room.refresh().shows("XX..O....")
    assert room.play(3).board == "XXO.O...."
    for tab in (small, large):
        assert tab.open().board == "XXXOO...."
        expect(tab.page.locator("#score dd")).to_have_text(["1", "0", "0"])
        expect(tab.open("/history/").page.locator(".games li")).to_have_count(1)
        fork = tab.open("/learn/").page.locator("[data-lesson=fork]")
        expect(fork).to_have_attribute("data-done", "2")


def test_without_javascript_a_double_tap_on_bring_it_here_brings_it(phone):
    old, new, posts = phone(False), phone(False), []
    code = get_code(old.open().choose(mode="local").play(14253))
    new.open(f"/history/move/?code={code}")

    def lose_the_first_reply(route):
        """As a browser does when the second tap comes before it. The server has acted on it."""
        posts.append(route.request)
        if len(posts) > 1:
            return route.continue_()
        twin.request("POST", route.request.url, data=route.request.post_data_json)
        return route.fulfill(status=204)

    twin = new.as_visitor()
    new.page.route("**/history/move/*/", lose_the_first_reply)
    new.double_tap(".primary", 0.3)
    expect(new.page.locator(".games strong")).to_have_text(["X won"])
    assert len(posts) == 2
