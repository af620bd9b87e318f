import pytest

from tests.support import store


def verdicts(page):
    return [entry["data-verdict"] for entry in page.html.select("[data-verdict]")]


def starred(page):
    return [star.parent["id"][-1] for star in page.html.select(".star")]


def test_a_review_opens_on_the_deciding_move(visitor):
    page = visitor.open("/review/1593748/")
    assert page.text("h1") == "O lost the game on move 4."
    assert verdicts(page) == ["best", "best", "best", "losing", "best", "best", "best"]
    assert (page.board, starred(page)) == ("X.O.O...X", list("2468"))
    assert page.html.select_one("#square-2")["aria-label"] == "top centre, empty, better move"


@pytest.mark.parametrize(
    ("address", "words"),
    [
        ("14259/", "Now O can win at the middle right. Playing at the top right would have won"),
        ("1529/", "Playing at the top right would have held the draw."),
        ("1593/", "Now X can fork at the bottom left"),
        ("12/", "Now X can force a win, as the numbers show. Playing in the centre"),
        ("123/", "Now O can escape with a draw."),
        ("526374891/?step=9", "The board is full"),
        ("1593748/?step=5", "A fork!"),
        ("1593748/?step=6", "too late"),
    ],
)
def test_the_reason_is_in_a_beginners_words(visitor, address, words):
    assert words in visitor.open(f"/review/{address}").message


@pytest.mark.parametrize(
    ("moves", "headline"),
    [
        ("519328746", "Nobody made a mistake."),
        ("15", "Nobody made a mistake."),
        ("12", "O went wrong on move 2."),
        ("123", "X let a win slip on move 3."),
    ],
)
def test_draws_and_unfinished_games_have_headlines(visitor, moves, headline):
    assert visitor.open(f"/review/{moves}/").text("h1") == headline


@pytest.mark.parametrize(
    ("moves", "cause"),
    [
        ("12x", "digits from 1 to 9"),
        ("0", "digits from 1 to 9"),
        ("151", "plays square 1 twice"),
        ("142536", "goes on after the game has ended"),
    ],
)
def test_an_impossible_link_names_the_cause(visitor, moves, cause):
    page = visitor.open(f"/review/{moves}/")
    assert page.code == 404
    assert cause in page.text()


@pytest.mark.parametrize(("step", "marks"), [("-1", 0), ("99", 5), ("x", 2), ("9" * 4000, 2)])
def test_a_step_out_of_range_does_not_fail(visitor, step, marks):
    assert len(visitor.open(f"/review/14253/?step={step}").board.replace(".", "")) == marks


def test_a_review_needs_no_session_and_touches_none(two_players, visitor):
    two_players.play(5)
    stored = store.session(visitor)
    assert visitor.open("/review/14253/").code == 200
    assert store.session(visitor) == stored
    assert visitor.open().board == "....X...."


@pytest.mark.parametrize(
    ("query", "board", "side"),
    [("", "X...O...X", "O"), ("?step=2", "X...O....", "X"), ("?step=7", "X...O...X", "O")],
)
def test_play_from_here_takes_the_side_to_move(visitor, query, board, side):
    visitor.open().choose(difficulty="hard")
    page = visitor.open(f"/review/1593748/{query}").press("#retry")
    assert page.board == board
    assert page.text(".player[aria-current] dt") == f"{side} You"
    assert page.texts("option[selected]") == ["vs Computer", "Hard", side]


def test_only_a_finished_game_links_to_its_review(two_players):
    page = two_players.play(1425)
    assert not page.has("#review")
    assert page.play(3).follow("#review").response.url.path == "/review/14253/"


def test_hints_are_off_at_first_and_switch_without_a_restart(two_players):
    page = two_players.play(1425)
    assert not page.has("#board i")
    hinted = page.press("Hints")
    assert hinted.board == page.board
    assert hinted.texts("#board i") == ["Win in 1", "Draw", "Loss in 1", "Loss in 1", "Loss in 1"]
    assert hinted.html.select_one("#square-3")["aria-label"] == "top right, empty, Win in 1"
    page = hinted.press("New game")
    assert page.has("#hints[aria-pressed=true]")
    assert not page.press("Hints").has("#board i")


@pytest.mark.parametrize(
    ("address", "headline"),
    [
        (
            "1593748/?as=O&vs=hard",
            "You lost the game on move 4.",
        ),
        ("1593748/?as=x).", "You won: O went wrong on move 4."),
        ("15/?as=X&vs=online&resigned=X", "You resigned. Nobody made a mistake."),
        ("15/?resigned=O", "O resigned. Nobody made a mistake."),
        (
            "1593748/?as=Z&vs=%00&resigned=X&from=//elsewhere.example",
            "O lost the game on move 4.",
        ),
    ],
)
def test_the_link_says_whose_game_it_is(visitor, address, headline):
    page = visitor.open(f"/review/{address}")
    assert page.text("h1") == page.follow("#step-back").follow("#step-2").text("h1") == headline
    assert page.html.select_one("#back")["href"] == "/"


@pytest.mark.parametrize(
    ("address", "lines", "numbers"),
    [
        ("1529/", 1, []),
        ("1593748/?step=5", 2, []),
        ("1593/", 2, ["1"]),
        ("12/", 2, ["1", "2", "3"]),
    ],
)
def test_it_draws_what_it_talks_about(visitor, address, lines, numbers):
    page = visitor.open(f"/review/{address}")
    assert (len(page.html.select(".sketch .line")), page.texts(".ghost")) == (lines, numbers)


def test_a_game_from_the_history_is_retried_against_the_same_opponent(visitor):
    visitor.open().choose(difficulty="hard").play(124).choose(mode="local", difficulty="easy")
    review = visitor.open("/history/?result=lost").follow(".games a")
    assert "vs Computer (Hard)" in review.text("#current")
    assert review.follow("#step-1").follow("#back").response.url.query == b"result=lost"
    page = review.press("#retry")
    assert page.text(".player:last-child dt") == "O Hard"
    assert page.play(page.playable[0]).board.count(".") == page.board.count(".") - 2


def test_a_copied_link_keeps_the_step_and_does_not_call_its_reader_you(visitor, arrive):
    own = visitor.open().choose(difficulty="hard").play(124).follow("#review").follow("#step-2")
    assert own.text("h1") == "You lost the game on move 5."
    assert own.html.select_one("[name=description]")["content"] == "X lost the game on move 5."
    friends = arrive().open(own.html.select_one("#copy")["data-copies"])
    assert (friends.text("h1"), friends.status) == ("X lost the game on move 5.", "Move 2 of 6")
    assert not friends.has(".player small")


@pytest.mark.parametrize(("side", "label"), [("X", "Play as O"), ("O", "Try it again")])
def test_the_button_says_so_where_it_gives_you_the_other_side(visitor, side, label):
    assert visitor.open(f"/review/12539/?as={side}&step=2").text("#retry") == label
