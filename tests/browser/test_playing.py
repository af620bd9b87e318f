import pytest
from playwright.sync_api import expect

THINKING = "Computer is thinking…"
RECORD_STATUSES = """() => {
    window.statuses = [];
    const status = document.querySelector("#status");
    new MutationObserver((changes) => {
        const added = changes.flatMap((change) => [...change.addedNodes]);
        statuses.push(...added.map((node) => node.textContent));
    }).observe(status, { childList: true });
}"""


@pytest.mark.slow
@pytest.mark.parametrize("scripts", [True, False], ids=["mouse", "no-javascript"])
@pytest.mark.parametrize("side", "XO")
def test_a_whole_game_against_the_computer(new_browser, scripts, side):
    tab = new_browser(scripts).open().choose(difficulty="hard", side=side)
    while "Next player" in tab.status.text_content():
        tab.play(tab.board.index(".") + 1)
    assert f"Winner: {side}" not in tab.status.text_content()
    finished = tab.board
    assert tab.press("Undo").board.count(side) == finished.count(side) - 1
    assert tab.press("New game").board.count(side) == 0
    assert tab.errors == []


@pytest.mark.slow
@pytest.mark.parametrize("scripts", [True, False], ids=["mouse", "no-javascript"])
def test_two_players_in_german_with_time_travel(new_browser, scripts):
    tab = new_browser(scripts, locale="de-CH").open().choose(mode="local")
    expect(tab.page.get_by_label("Schwierigkeit")).to_be_hidden()
    expect(tab.play(14253).status).to_contain_text("Gewinner: X")
    assert tab.press("2. O, Mitte links").board == "X..O....."
    assert tab.press("Nächster Zug").board == "XX.O....."
    assert tab.press("Ab hier spielen").play(3).board == "XXOO....."
    assert tab.page.url.endswith("/")


def test_a_whole_game_by_keyboard_alone(tab):
    def tab_to(target):
        for _ in range(20):
            if tab.keys("Tab").focus == target:
                return
        raise AssertionError(f"Tab never reaches {target}")

    tab_to("id_mode")
    tab.keys("ArrowDown")
    tab_to("square-1")
    tab.keys("Enter", "ArrowDown", "Space", "2", "ArrowDown", "Enter", "ArrowUp", "End", "Enter")
    assert tab.board == "XXXOO...."
    expect(tab.status).to_have_text("X plays top right. Winner: X")
    assert tab.keys("Home", "ArrowLeft", "ArrowUp").focus == "square-1"
    tab_to("undo")
    assert tab.keys("Enter").board == "XX.OO...."
    assert tab.focus == "undo"


def test_the_board_is_one_tab_stop_and_keeps_the_focus(two_players):
    two_players.square(5).focus()
    two_players.keys("Enter", "ArrowRight", "Enter")
    assert (two_players.board, two_players.focus) == ("....XO...", "square-6")
    assert two_players.keys("Tab").focus == "undo"
    assert two_players.keys("Shift+Tab").focus == "square-6"


def test_focus_goes_to_an_empty_square_when_its_button_is_gone(two_players):
    two_players.play(15).press("1. X, top left").press("Back to the game")
    assert two_players.focus == "square-2"


def test_one_lasting_live_region_speaks_the_round(tab):
    region = tab.choose(difficulty="hard").status.element_handle()
    tab.play(1)
    assert region.evaluate("region => region.isConnected")
    assert region.text_content() == "X plays top left. O plays centre. Next player: X"


@pytest.mark.parametrize("motion", ["no-preference", "reduce"])
def test_the_mark_shows_at_once_and_the_reply_after_the_pause(new_browser, motion):
    tab = new_browser(reduced_motion=motion)
    tab.page.clock.install(time=0)
    tab.open().page.clock.pause_at(3600)
    with tab.page.expect_request_finished(lambda request: request.method == "POST"):
        tab.click_at_once("#square-5")
    tab.until("() => !document.querySelector('.htmx-request')")
    tab.page.clock.run_for(390)
    assert (tab.board, tab.status.text_content()) == ("....X....", THINKING)
    expect(tab.page.locator(".player[aria-current] dt")).to_have_text("O Medium")
    expect(tab.page.locator("#message")).to_have_text("Computer’s turn")
    tab.page.clock.run_for(20)
    assert tab.board.count("O") == 1
    dot = "last => [last.dataset.mark, getComputedStyle(last, '::after').content]"
    assert tab.page.locator(".last").evaluate(dot) == ["O", '""']


def test_a_winning_move_shows_without_thinking(tab):
    tab.open("/explore/1425/").press("Play as X").page.evaluate(RECORD_STATUSES)
    tab.play(3)
    statuses = tab.page.evaluate("() => statuses")
    assert "Winner: X" in statuses
    assert THINKING not in statuses


def test_a_past_position_cannot_be_played(two_players):
    tab = two_players.play(159).press("1. X, top left").play(3)
    assert tab.board == "X........"
    assert tab.press("Back to the game").board == "X...O...X"


def test_the_game_survives_reload_back_forward_and_a_language_switch(two_players):
    tab = two_players.play(1).press("History")
    tab.page.go_back()
    tab.play(5).page.go_forward()
    tab.page.go_back()
    tab.shows("X...O....")
    tab.page.reload()
    tab.press("1. X, top left").press("Deutsch")
    expect(tab.status).to_have_text("Zug 1 von 2")
    assert tab.press("Zurück zum Spiel").board == "X...O...."


def test_a_stale_tab_shows_the_current_board_and_settings(tab):
    tab.another().open().choose(mode="local").play(5)
    tab.play(1)
    assert tab.board == "....X...."
    expect(tab.notice).to_have_text("The game had moved on. This is the current board.")
    expect(tab.page.get_by_label("Mode")).to_have_value("local")
    assert tab.play(1).board == "O...X...."
    expect(tab.notice).to_be_empty()
