"""Whatever is refused, cut short or drawn over something else can still be read."""

from functools import partial

import pytest
from playwright.sync_api import expect

from games.learn.progress import Progress
from tests.browser import states
from tests.browser.checks import PHONE
from tests.support import store
from tests.support.friends import Friends
from tests.support.visitor import Visitor

IS_ON_TOP = """(element) => {
    const { x, y, width, height } = element.getBoundingClientRect();
    return element.contains(document.elementFromPoint(x + width / 2, y + height / 2));
}"""
WORD = """(link) => {
    const range = new Range();
    range.selectNodeContents(link.firstChild);
    return range.getBoundingClientRect().toJSON();
}"""


@pytest.fixture
def small(new_browser):
    return partial(new_browser, **PHONE)


def test_a_setting_that_cannot_be_sent_closes_the_sheet_over_its_reason(small):
    tab = small().open()
    tab.page.context.set_offline(True)
    tab.unfold(tab.page.locator("[name=difficulty]")).select_option("hard")
    expect(tab.notice).to_contain_text("could not be reached")
    tab.until("() => !document.querySelector('.unseen, :popover-open')")
    assert tab.notice.evaluate(IS_ON_TOP)
    tab.forget_failed_requests()


@pytest.mark.parametrize("scripts", [True, False])
def test_back_after_a_tap_on_the_list_leads_to_the_live_game(small, scripts):
    tab = small(scripts).open().choose(mode="local").play(159).press("1. X, top left")
    if scripts:
        length = tab.page.evaluate("() => history.length")
        tab.press("Next move").press("Back to the game").press("1. X, top left")
        assert tab.page.evaluate("() => history.length") == length
    tab.page.go_back()
    tab.shows("X...O...X")
    expect(tab.page.locator("#undo")).to_be_visible()


def test_an_arrow_that_leads_nowhere_says_so(small):
    tab = small().open("/review/159/?step=3")
    tab.click(tab.page.locator("#step-forward"), force=True)
    expect(tab.notice).to_have_text("No move comes after this.")


@pytest.mark.parametrize(
    ("taps", "marks", "notice"),
    [([53, 35, 57], 3, ""), ([53, 35, 11, 57], 2, "You were sent to another board.")],
)
def test_on_a_slow_network_each_tap_in_ultimate_is_played_or_refused(small, taps, marks, notice):
    tab = states.ultimate.ultimate(small, mode="local").slow_down(700)
    tab.tap(*(tab.point(f"#square-{each}") for each in taps), gap=0.1)
    assert (81 - tab.board.count("."), tab.notice.text_content()) == (marks, notice)


def test_without_javascript_a_double_tap_is_one_move_and_one_room(small):
    tab = small(False).open().choose(mode="local").slow_down(300)
    assert tab.double_tap("#square-5", 0.15).board == "....X...."
    expect(tab.notice).to_be_empty()
    tab.open("/online/").double_tap(".ways .primary", 0.15)
    expect(tab.status).to_have_text("Waiting for a friend…")
    expect(tab.open("/online/").page.locator(".past li")).to_have_count(1)


def test_without_javascript_tab_stops_only_where_you_can_go_on(new_browser):
    tab = states.ultimate.ultimate(partial(new_browser, False), "53", mode="local")
    stops = [tab.keys("Tab").focus for _ in range(25)]
    assert sorted({each for each in stops if "square" in each}) == [
        f"square-3{place}" for place in range(1, 10)
    ]
    answered = states.lessons.answer(states.lessons.question(tab, "fork"), True)
    expect(answered.page.locator("#next")).to_be_focused()


def test_ultimates_last_lesson_leads_to_its_finished_course(small):
    tab = states.lessons.question(small(), "take")
    visitor = tab.as_visitor()
    for name in ("take", "send", "free"):
        done = Progress(1, range(5), 5, was_finished=True)
        store.change_session(visitor, {f"lesson {name}": done.as_json()})
    page = tab.adopt(visitor).open("/learn/free/").press("See what you know now").page
    expect(page.get_by_text("You know all three rules now!")).to_be_in_viewport()
    expect(page.locator("[data-lesson=take] .done")).to_be_in_viewport()


def test_a_mark_to_come_and_a_star_on_one_square_can_both_be_read(small):
    square = small().open("/ultimate/explore/5551/?line=1").page.locator("[data-star]")
    mark, star = (square.locator(part).bounding_box() for part in (".coming svg", ".star"))
    expect(square.locator(".coming use")).to_have_attribute("href", "#X")
    assert star["y"] + star["height"] < mark["y"] + mark["height"] / 2


@pytest.mark.parametrize("name", ["W" * 20, "Maximiliane Überalls"])
@pytest.mark.parametrize("size", [(320, 568), (568, 320), (1440, 900)])
def test_a_name_of_twenty_letters_is_whole_in_both_lines(new_browser, server, name, size):
    friends = Friends(partial(Visitor, server.url), nickname=name)
    friends.o.press("Join")
    tab = new_browser(viewport=dict(zip(("width", "height"), size, strict=True)))
    tab.adopt(friends.people["o"])
    for happens in (lambda: None, lambda: friends.x.press("Resign").press("Yes, resign")):
        happens()
        page = tab.open(friends.url).page
        shown = page.locator("#message bdi").first
        expect(shown).to_have_text(name)
        assert shown.evaluate("name => name.scrollWidth <= name.clientWidth")


@pytest.mark.parametrize("width", [320, 390, 1280])
def test_the_badge_covers_no_word(new_browser, width):
    new = partial(new_browser, viewport={"width": width, "height": 600}, locale="de")
    page = states.rooms.a_friend_is_waiting(new).page
    word, badge = page.locator("#waiting").evaluate(WORD), page.locator("#waiting b").bounding_box()
    assert badge["y"] + badge["height"] <= word["top"] + 1 or badge["x"] >= word["right"]


def test_the_lobbys_field_for_a_code_is_on_the_first_screen_above_any_rooms(small):
    page = states.rooms.room(partial(small, locale="de"))[0].open("/online/").page
    expect(page.locator("[name=code]")).to_be_in_viewport(ratio=1)


def test_on_a_desktop_a_review_scrolls_only_its_list(new_browser):
    new = partial(new_browser, viewport={"width": 1280, "height": 720})
    tab = states.ultimate.ultimate_missed_win(new)
    expect(tab.page.locator("#step-38")).to_be_in_viewport()
    tab.click(tab.page.locator("#step-2"))
    for part in ("#board", ".plot", "#message", "#step-2"):
        expect(tab.page.locator(part)).to_be_in_viewport(ratio=0.99)
    expect(tab.page.locator("#square-57 .coordinate")).to_have_text("57")
