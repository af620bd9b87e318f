import pytest

from tests.support import cookies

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
    stored = visitor.cookie(cookies.NAME)
    after = page.press("#square-1", htmx=htmx, **fields)
    assert (after.board, after.notice, after.code) == (page.board, notice, 422 if htmx else 200)
    assert visitor.cookie(cookies.NAME) == stored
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


def test_of_two_simultaneous_posts_one_takes_effect(two_players, visitor):
    sent_with_both = visitor.cookie(cookies.NAME)
    first = two_players.play(1)
    visitor.set_cookie(cookies.NAME, sent_with_both)
    two_players.play(9)
    page = first.play(5)
    assert (page.board, page.notice) == ("........X", STALE)


def replace_moves(visitor, moves):
    setup, _, *rest = cookies.read(visitor)["play"]
    cookies.rewrite(visitor, play=[setup, moves, *rest])


@pytest.mark.parametrize(
    "damage",
    [
        lambda visitor: visitor.set_cookie(cookies.NAME, "junk"),
        lambda visitor: visitor.set_cookie(cookies.NAME, visitor.cookie(cookies.NAME)[:-3]),
        lambda visitor: cookies.rewrite(visitor, version=99),
        lambda visitor: cookies.rewrite(visitor, version=2),
        lambda visitor: cookies.rewrite(visitor, version=[3]),
        lambda visitor: cookies.rewrite(visitor, record=5),
        lambda visitor: cookies.rewrite(visitor, record=["", "junk", "", 0]),
        lambda visitor: cookies.rewrite(visitor, progress=[1, {"win": []}]),
        lambda visitor: replace_moves(visitor, "55"),
        lambda visitor: replace_moves(visitor, 10**9),
        lambda visitor: cookies.rewrite(visitor, ultimate=5),
        lambda visitor: cookies.rewrite(visitor, play=[99, *cookies.read(visitor)["play"][1:]]),
    ],
)
@pytest.mark.parametrize("how", ["visit", "form", "htmx"])
def test_a_damaged_cookie_starts_a_fresh_game(two_players, visitor, damage, how):
    old = two_players.play(5)
    damage(visitor)
    page = visitor.open() if how == "visit" else old.press("#square-1", htmx=how == "htmx")
    assert page.board == "........."
    assert page.notice == "Your saved game could not be read, so a new one has begun."
    again = visitor.open()
    assert again.notice == ""
    assert again.play(1).board.startswith("X")


@pytest.mark.parametrize("junk", ["junk", "A.B.C", "AQ.AQ.Aw", 5, None])
def test_a_damaged_list_of_games_costs_nothing_else(two_players, visitor, junk):
    two_players.play(14253).press("New game").play(5)
    cookies.rewrite(visitor, record=[junk, *cookies.read(visitor)["record"][1:]])
    assert [visitor.open(url).code for url in ("/history/", "/learn/")] == [200, 200]
    page = visitor.open().press("New game").press("Continue")
    assert (page.board, page.texts("#score dd")) == ("....X....", ["1", "0", "0"])
