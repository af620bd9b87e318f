"""Players who click faster than the network, and networks that fail."""

import pytest
from playwright.sync_api import expect

from tests.browser.tab import Tab
from tests.support.chromium import on_path

EMPTY = "........."


def test_two_quick_clicks_play_one_mark(tab):
    board = tab.click_at_once("#square-5", "#square-9").settle().board
    assert (board.count("X"), board[4]) == (1, "X")


def test_a_reload_during_the_pause_keeps_both_moves(tab):
    with tab.page.expect_response(lambda response: response.request.method == "POST"):
        tab.square(5).click()
    tab.page.reload()
    assert sorted(tab.board.replace(".", "")) == ["O", "X"]
    expect(tab.status).to_have_text("Next player: X")


def test_undo_straight_after_a_move_on_a_slow_network(tab):
    tab.slow_down(400).click_at_once("#square-5", "#undo").settle()
    assert (tab.board, tab.notice.text_content()) == (EMPTY, "")
    assert tab.open().board == EMPTY


def test_a_repeat_of_the_action_in_flight_is_ignored(two_players):
    assert two_players.play(159).click_at_once("#undo", "#undo").settle().board == "X...O...."


def test_other_controls_take_effect_afterwards_in_order(tab):
    tab.slow_down(200).click_at_once("#square-5", "#new")
    tab.page.select_option("[name=difficulty]", "easy")
    tab.page.select_option("[name=side]", "O")
    tab.click_at_once("[name=language][value=de]")
    expect(tab.status).to_have_text("O ist am Zug")
    assert tab.board.replace(".", "") == "X"
    expect(tab.page.get_by_label("Schwierigkeit")).to_have_value("easy")


def test_offline_a_move_is_taken_back_and_can_be_tried_again(tab):
    tab.page.context.set_offline(True)
    tab.play(5)
    expect(tab.notice).to_contain_text("could not be reached")
    assert (tab.board, tab.status.text_content()) == (EMPTY, "Next player: X")
    expect(tab.page.locator(".player[aria-current] dt")).to_have_text("X You")
    assert tab.choose(difficulty="hard").page.input_value("[name=difficulty]") == "medium"
    tab.page.context.set_offline(False)
    tab.errors.clear()
    assert tab.play(5).board[4] == "X"
    expect(tab.notice).to_be_empty()


def test_a_proxys_error_page_stays_out_of_the_board(new_browser):
    tab = new_browser(locale="de").open()
    tab.page.route("**/", lambda route: route.fulfill(status=502, body="<h1>Bad Gateway</h1>"))
    assert tab.play(5).board == EMPTY
    expect(tab.notice).to_contain_text("Auf dem Server ist etwas schiefgegangen")
    tab.errors.clear()


def test_a_move_that_gets_no_answer_times_out(tab):
    assert 0 < tab.page.evaluate("() => htmx.config.timeout") < 10_000
    tab.page.evaluate("() => (htmx.config.timeout = 100)")
    tab.slow_down(5000)
    assert tab.play(5).board == EMPTY
    expect(tab.notice).to_contain_text("could not be reached")
    tab.errors.clear()


def test_after_deleting_cookies_there_is_a_way_back(new_browser):
    tab = new_browser(locale="de").open()
    tab.page.context.clear_cookies()
    assert tab.play(5).board == EMPTY
    expect(tab.notice).to_contain_text("Cookies")
    expect(tab.page.locator("header")).to_have_count(1)
    tab.errors.clear()
    assert tab.press("Zurück zum Spiel").play(5).board[4] == "X"


@pytest.mark.parametrize("scripts", [True, False])
def test_blocked_cookies_are_named_and_keep_nobody_from_a_review_in_german(
    browser_type, server, tmp_path, scripts
):
    (tmp_path / "Default").mkdir()
    block_all = '{"profile": {"default_content_setting_values": {"cookies": 2}}}'
    (tmp_path / "Default/Preferences").write_text(block_all)
    # Playwright's default, a stripped-down shell, reads no preferences.
    binary = {"executable_path": on_path()} if on_path() else {"channel": "chromium"}
    with browser_type.launch_persistent_context(
        tmp_path, java_script_enabled=scripts, locale="en", **binary
    ) as context:
        tab = Tab(context.new_page(), scripts).open(server.url).play(5)
        expect(tab.page.locator("main")).to_contain_text("deleted or are blocked")
        for review in ("/review/14253/?step=2", "/ultimate/review/555119/?step=2"):
            tab.open(server.url + review).press("Deutsch")
            expect(tab.status).to_contain_text("Zug 2 von")


def test_a_failure_is_seen_wherever_the_page_is_scrolled_to(new_browser):
    tab = new_browser(viewport={"width": 360, "height": 640}).open().play(5)
    tab.page.locator(".help summary").click()
    tab.page.context.set_offline(True)
    expect(tab.press("1. X, centre").notice).to_be_in_viewport()
    tab.errors.clear()


def test_an_undo_that_waited_behind_a_refused_move_is_dropped(two_players):
    stale = two_players.play(1)
    stale.another().open().play(5)
    assert stale.click_at_once("#square-9", "#undo").settle().board == "X...O...."
    expect(stale.notice).to_contain_text("The game had moved on")


def test_a_link_that_waited_behind_a_failed_move_is_followed(tab):
    tab.page.route("**/", lambda route: route.fulfill(status=502), times=1)
    tab.click_at_once("#square-5", "nav > a:last-child")
    expect(tab.page.locator("h1")).to_have_text("History")
    tab.errors.clear()


def test_a_modifier_key_does_not_get_a_move_past_the_one_in_flight(tab):
    posts = []
    tab.page.on("request", lambda request: request.method == "POST" and posts.append(request))
    tab.page.clock.install(time=0)
    tab.page.clock.pause_at(3600)  # so that the pause does not end
    with tab.page.expect_request_finished(lambda request: request.method == "POST"):
        tab.square(5).click()
    tab.square(2).click(modifiers=["Shift"])
    assert (tab.board, len(posts)) == ("....X....", 1)
