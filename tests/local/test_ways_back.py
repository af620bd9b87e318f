"""No slip costs a game on one device."""

import pytest

from tests.support import store

STALE = "The game had moved on. This is the current board."
GONE = "That game is no longer waiting, so nothing was changed."


def settings_of(page):
    return page.texts("option[selected]")


@pytest.mark.parametrize(
    "replace",
    [
        lambda page: page.press("New game"),
        lambda page: page.press("New game").press("New game"),
        lambda page: page.choose(mode="computer", side="O"),
        lambda page: page.follow("#step-1").press("Play from here"),
        lambda page: page.visitor.open("/review/1593748/").press("#retry"),
    ],
    ids=["new", "new twice", "setting", "look back", "a friend's review"],
)
def test_a_replaced_game_comes_back_and_counts(two_players, visitor, replace):
    page = replace(two_players.play(1425))
    assert "put aside" in page.message
    page = page.press("Continue")
    assert (page.board, settings_of(page)[0]) == ("XX.OO....", "vs Player")
    assert not page.has("#continue, #current")
    assert page.play(3).texts("#score dd") == ["1", "0", "0"]
    assert "Unfinished" not in visitor.open("/history/").text()


def test_an_old_tabs_new_game_says_what_it_put_aside(two_players):
    tab_a = two_players.play(14253)
    tab_a.press("New game").play(1598)
    assert tab_a.press("New game").press("Continue").board == "X...O..OX"


def test_the_offer_lasts_until_the_next_move_and_then_the_history_has_it(two_players, visitor):
    page = two_players.play(15).press("New game").press("Hints").play(9)
    assert not page.has("#continue")
    page = visitor.open("/history/").press("Continue")
    assert page.board == "X...O...."
    assert page.message == "X’s turn Your game is back. Your other game was put aside."
    assert page.press("Continue").board == "........X"


def test_the_way_back_stays_through_practice_and_after_it(two_players):
    page = two_players.play(159).follow("#step-1").press("Play from here").play(4)
    assert (page.has("#continue"), page.message) == (
        True,
        "X’s turn Your game was put aside.",
    )
    assert page.follow("#step-2").has("#continue")
    assert page.play(253).has("#continue")
    assert page.visitor.open().press("New game").press("Continue").board == "X...O...X"


@pytest.mark.parametrize("link", ["#step-2", "#step-back", "#step-forward"])
@pytest.mark.parametrize("htmx", [False, True])
def test_a_step_of_a_game_that_has_been_replaced_says_so(two_players, visitor, link, htmx):
    address = two_players.play(159).follow("#step-1").html.select_one(link)["href"]
    visitor.open().press("New game").play(123)
    page = visitor.open(f"/{address}", htmx=htmx)
    assert (page.notice, page.board, bool(page.playable)) == (STALE, "XOX......", True)


def test_of_two_practice_games_the_later_one_is_on_offer(two_players, visitor):
    for moves in ("15", "37"):
        page = visitor.open(f"/explore/{moves}/").press(".primary", opponent="local").play(2)
    back = page.press("New game").press("Continue")
    assert (back.board, back.message) == (".XX...O..", "O’s turn Your practice is back.")
    assert "is back" not in back.press("Undo").message


def test_continue_twice_from_an_old_tab_or_for_a_game_that_is_gone(two_players, visitor):
    offer = two_players.play(15).press("New game")
    assert offer.press("Continue", game="0" * 32).notice == GONE
    offer.press("Continue").play(9)
    stored = store.session(visitor)
    assert offer.press("Continue").notice == STALE
    assert visitor.open().press("#undo", do="continue").notice == GONE
    assert store.session(visitor) == stored


def test_the_last_step_is_the_live_game(two_players, visitor):
    page = two_players.play(1425).follow("#step-4").play(3)
    assert (page.texts("#score dd"), page.has("#current")) == (["1", "0", "0"], False)
    assert "Unfinished" not in visitor.open("/history/").text()


def test_practice_leaves_the_settings_alone_and_undo_stops_at_its_start(visitor):
    page = visitor.open("/review/1593748/").press("#retry")
    assert page.has("#current")
    assert page.has("#undo[aria-disabled]")
    page = page.play(2).press("New game")
    assert page.text(".player[aria-current] dt") == "X You"
    page = page.press("Continue").press("Undo")
    assert (page.board, settings_of(page)[2]) == ("X...O...X", "O")
    assert page.press("Undo").notice == "You have no move to undo."


def test_an_old_tab_changes_only_the_setting_that_was_changed_in_it(visitor):
    tab_a = visitor.open()
    visitor.open().choose(difficulty="hard")
    assert settings_of(tab_a.choose(side="O")) == ["vs Computer", "Hard", "O"]


def test_continue_says_that_it_was_the_practice_that_it_put_aside(two_players):
    page = two_players.play(159).follow("#step-1").press("Play from here").play(4).press("Continue")
    assert page.message == "O’s turn Your game is back. Your practice was put aside."
    assert page.press("Continue").message.endswith(
        "Your practice is back. Your game was put aside."
    )


@pytest.mark.parametrize("mode", ["local", "computer"])
def test_undo_after_a_mistaken_new_game_offers_the_old_one_again(visitor, mode):
    game = visitor.open().choose(mode=mode).play(5)
    moved = game.press("New game").play(1)
    assert not moved.has("#continue")
    assert moved.press("Undo").press("Continue").board == game.board


@pytest.mark.parametrize(("address", "button"), [("/", "Hints"), ("/?step=1", "Play from here")])
def test_a_button_of_a_game_that_has_been_replaced_says_so(two_players, visitor, address, button):
    two_players.play(15)
    old_tab = visitor.open(address)
    visitor.open().choose(mode="computer", side="O")
    stored = store.session(visitor)
    assert old_tab.press(button).notice == STALE
    assert store.session(visitor) == stored
