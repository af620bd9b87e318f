import pytest

from tests.support import store

STALE = "The game had moved on. This is the current board."
NO_SQUARE = "There is no such square. Choose one on the board."
NO_SETTING = "There is no such setting. Choose one from the lists."
NO_POSITION = "No game can reach that position."
OVER = "This game is over, so nothing was changed."

both_ways = pytest.mark.parametrize("htmx", [False, True], ids=["form", "htmx"])


@both_ways
@pytest.mark.parametrize(
    ("fields", "notice"),
    [
        ({"square": "5"}, "That square is taken. Choose an empty one."),
        *[({"square": bad}, NO_SQUARE) for bad in (None, "", "0", "10", "-1", "²", "1.0", "<b>")],
        ({"revision": None}, STALE),
        ({"do": "win"}, "There is no such action. Use the buttons on this page."),
        ({"do": "setup", "mode": "chess"}, NO_SETTING),
        ({"do": "setup", "difficulty": "impossible"}, NO_SETTING),
        ({"do": "setup", "side": "Z"}, NO_SETTING),
        ({"do": "branch"}, NO_POSITION),
        ({"do": "branch", "position": "11"}, NO_POSITION),
        ({"do": "branch", "position": "14253"}, OVER),
    ],
)
def test_bad_input_changes_nothing_and_says_why(two_players, visitor, htmx, fields, notice):
    page = two_players.play(5)
    stored = store.session(visitor)
    after = page.press("#square-1", htmx=htmx, **fields)
    assert (after.board, after.notice, after.code) == (page.board, notice, 422 if htmx else 200)
    assert store.session(visitor) == stored
    assert visitor.open().notice == ""


def test_nothing_can_be_played_after_the_end(two_players):
    page = two_players.play(14253).play(6)
    assert (page.board, page.notice) == ("XXXOO....", OVER)


@both_ways
@pytest.mark.parametrize("button", ["#square-1", "Undo"])
def test_a_stale_page_gets_the_current_board(two_players, htmx, button):
    two_players.play(5)
    page = two_players.press(button, htmx=htmx)
    assert (page.board, page.notice) == ("....X....", STALE)


def test_a_page_is_stale_although_the_number_of_moves_matches(two_players):
    tab_b = two_players.play(15)
    tab_b.press("Undo").play(9)
    page = tab_b.play(3)
    assert (page.board, page.notice) == ("X.......O", STALE)
