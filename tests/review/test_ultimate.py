"""The review: its links, where it opens and where it leads. Its words are in test_reasons.py."""

import sys

import pytest

from games.core import notation
from games.core.board import Mark
from games.core.ultimate.analysis import assess
from games.core.ultimate.board import UltimateGame
from tests.support.ultimate import examples, reference
from tests.support.ultimate.study import entries, explored, line, reviewed, stars

GAME = examples.X_WINS
REVIEW = f"/ultimate/review/{GAME}/"
BOTH_PAGES = pytest.mark.parametrize("start", ["/ultimate/review/", "/ultimate/explore/"])


@pytest.fixture
def no_search(monkeypatch):
    monkeypatch.setitem(sys.modules, "games.core.ultimate.search", None)
    assess.cache_clear()


@BOTH_PAGES
@pytest.mark.parametrize(
    ("moves", "cause"),
    [
        ("555", "each as two digits"),
        ("5550", "each as two digits"),
        ("55" * 82, "up to 81 moves"),
        ("hello", "each as two digits"),
        ("5511", "plays square 11 while its board is not open"),
        (examples.X_WINS_THE_CENTRE + "3559", "plays square 59 while its board is not open"),
        ("5555", "plays square 55 twice"),
        (GAME + "22", "goes on after the game has ended"),
    ],
)
def test_a_bad_link_gets_a_clear_page_before_any_search(visitor, no_search, start, moves, cause):
    page = visitor.open(f"{start}{moves}/")
    assert (page.code, page.text("h1")) == (404, "No such game")
    assert cause in page.text()
    assert page.has("main [href^='/ultimate/']")


@pytest.mark.parametrize(
    "typed",
    [
        "555119",
        "55,51,19/",
        "55 51 19/",
        "55-51-19).",
        "555119/. Look!",
        "55 51 19! Wow",
    ],
)
@pytest.mark.parametrize("start", ["/ultimate/review/", "/Ultimate/Review/", "/ultimate/explore/"])
def test_a_link_is_read_as_people_pass_it_on(visitor, start, typed):
    assert visitor.open(start + typed).response.url.path == f"{start.lower()}555119/"


@pytest.mark.parametrize("query", ["", "&analyse=1"])
def test_it_arrives_whole_and_steps_without_a_search_or_a_session(visitor, request, query):
    page = visitor.open(f"{REVIEW}?as=X&vs=hard&step=17{query}")
    assert (page.text("h1"), page.status) == ("You won with the diagonal!", "Move 17 of 17")
    assert page.has("#plot circle")
    request.getfixturevalue("no_search")
    stepped = page.follow("#step-3").follow("#step-forward")
    assert (stepped.board.count("."), len(stepped.html.select("[data-grade]"))) == (77, 17)
    assert visitor.cookie("tictactoe_session") is None


def test_stepping_keeps_the_viewpoint(visitor):
    page = visitor.open(f"{REVIEW}?as=O&vs=hard&step=3&lang=en").follow("#step-forward")
    assert (page.status, page.text("#current")) == ("Move 4 of 17", "O you vs Computer (Hard)")
    entries = page.html.select("[data-move][data-chance]")
    assert [int(each["data-move"]) for each in entries] == list(range(1, 18))
    assert (entries[-1]["data-chance"], entries[-1]["data-proven"]) == ("100", "X")
    assert page.html.select_one("#copy")["data-copies"].endswith(f"{REVIEW}?vs=hard&step=4")


def opens_at(page):
    return int(page.html.select_one("[data-move]:has([aria-current])")["data-move"])


def test_a_game_lost_by_small_steps_opens_at_its_deciding_move_to_try_that_again(visitor):
    game = examples.LOST_BY_SMALL_STEPS
    page = reviewed(visitor, game, "as=X&vs=tough")
    [deciding] = page.html.select("[data-deciding]")
    assert (deciding["data-move"], deciding["data-grade"], opens_at(page)) == ("17", "mistake", 17)
    assert stars(page) == [deciding["data-better"]]
    for start in (page.form_of("Try it again"), page.follow("#step-32").form_of("Try it again")):
        assert start[1]["position"] == game[:32]
    practice = page.press("Try it again")
    assert sorted(practice.playable) == reference.legal(game[:32])
    assert (practice.text("#level"), practice.text(".player dt")) == ("Tough", "X You")


def test_a_slip_that_was_handed_back_does_not_decide_and_a_missed_win_says_whose(visitor):
    page = reviewed(visitor, examples.WIN_THROWN_AWAY)
    assert opens_at(page) == int(page.html.select_one("[data-deciding]")["data-move"]) == 38
    assert "★ would have forced a win for O." in page.message
    board = page.follow("#explore")
    while board.has("[data-square]"):
        assert "O has a forced win." in board.message
        board = board.follow("#best")
    assert board.status.endswith("Winner: O")


def test_a_move_that_keeps_a_win_is_not_marked_though_the_deep_search_cannot_prove_it(visitor):
    moves = entries(reviewed(visitor, examples.WIN_THROWN_AWAY))
    assert (moves[30].get("data-proven"), moves[31].get("data-proven")) == ("X", None)
    assert (moves[31]["data-grade"], moves[31]["data-chance"]) == ("good", "99")


@pytest.mark.parametrize(("moves", "side"), [("55", "O"), (GAME[:-2], "X")])
def test_no_move_is_blamed_for_resigning_a_game_that_was_not_lost(visitor, moves, side):
    page = reviewed(visitor, moves, f"as={side}&resigned={side}&step=99")
    assert not page.has("[data-deciding]")
    assert "decid" not in page.message


def test_a_star_leads_to_its_own_move_and_a_numbered_mark_along_the_line(visitor):
    page, game = reviewed(visitor, examples.LOST_BY_SMALL_STEPS), examples.LOST_BY_SMALL_STEPS
    [star], squares = stars(page), [square for _, square in line(page)]
    for square, moves in [(star, game[:32] + star), (squares[-1], game[:34] + "".join(squares))]:
        assert page.follow(f"#square-{square}").response.url.path == f"/ultimate/explore/{moves}/"


def test_it_opens_at_your_own_costliest_move_and_next_mistake_goes_round_your_own(visitor):
    page = reviewed(visitor, examples.BLUNDERS_BY_BOTH, "as=X")
    moves = entries(page)
    assert [moves[n]["data-grade"] for n in (31, 33)] == ["blunder"] * 2
    own = [n for n, entry in moves.items() if n % 2 and entry["data-grade"] != "good"]
    fall = {n: int(moves[n - 1]["data-chance"]) - int(moves[n]["data-chance"]) for n in own}
    assert fall[opens_at(page)] == max(fall.values())
    first, visited = own.index(opens_at(page)), []
    for _ in own:
        visited.append(opens_at(page))
        page = page.follow("#next-mistake")
    assert (visited, opens_at(page)) == (own[first:] + own[:first], own[first])


def test_the_winners_review_does_not_open_at_the_losers_deciding_move(visitor):
    assert opens_at(reviewed(visitor, examples.WIN_THROWN_AWAY, "as=X")) % 2 == 1


def test_hints_the_review_and_the_analysis_board_have_one_opinion(visitor, table):
    game = examples.LOST_WITH_HINTS
    page = reviewed(visitor, game, "as=X&step=31")
    assert (entries(page)[31]["data-grade"], stars(page)) == ("good", [])
    assert "would have played the same" in page.message
    opinions = {
        n: each["data-better"] for n, each in entries(page).items() if each.get("data-better")
    }
    assert opinions
    table().press("Hints")
    for number, star in (opinions | {31: game[60:62]}).items():
        before = game[: 2 * number - 2]
        assert stars(table(before)) == stars(explored(visitor, before)) == [star]


def test_it_says_so_if_the_loser_always_played_the_computers_choice(visitor):
    game = UltimateGame((55,))
    while game.length < 2 or assess(game.board).chance_of(Mark.O) >= 45:
        game = game.play(assess(game.board).best)
    page = reviewed(visitor, notation.write(game), "as=O&resigned=O")
    assert not page.has("[data-deciding]")
    assert "you always played the computer’s own choice" in page.message


@pytest.mark.parametrize(("side", "step", "tried"), [("X", 3, 3), ("X", 2, 3), ("O", 2, 2)])
def test_play_from_here_keeps_your_side(visitor, side, step, tried):
    practice = visitor.open(f"{REVIEW}?as={side}&step={step}").press("#retry")
    assert (81 - practice.board.count("."), practice.text(".player dt")) == (
        tried - 1,
        f"{side} You",
    )


def test_the_plot_has_a_dot_for_each_starred_move_and_leads_to_it(visitor):
    page = reviewed(visitor, GAME)
    dots = [
        int(each["id"].removeprefix("plot-")) for each in page.html.select(".plot a:has(circle)")
    ]
    assert dots == [n for n, each in entries(page).items() if each.get("data-better")] != []
    assert [opens_at(page.follow(f"#plot-{number}")) for number in dots] == dots


@pytest.mark.parametrize("query", ["as=O", ""])
def test_from_the_end_the_loser_plays_their_own_side_again(visitor, query):
    page = visitor.open(f"{REVIEW}?vs=easy&step=17&{query}")
    assert page.press("#retry").text(".player dt") == "O You"


def test_a_quiet_deciding_move_is_explained_by_the_line_that_is_expected(visitor):
    page = reviewed(visitor, examples.DECIDED_QUIETLY, "as=X")
    assert (opens_at(page), len(line(page))) == (31, 9)
    assert "expects O to win the middle left board in 9 moves" in page.message


def test_the_deciding_move_is_one_from_which_the_game_could_be_saved(visitor):
    page = reviewed(visitor, examples.THROWN_AWAY_WHEN_LOST, "as=X")
    moves = entries(page)
    assert moves[opens_at(page)].has_attr("data-deciding")
    assert int(moves[opens_at(page) - 1]["data-chance"]) >= 30


def test_the_review_and_the_analysis_board_both_say_that_a_square_is_lost(visitor):
    game = examples.ALLOWS_A_LONG_WIN
    assert "After it, O can force a win." in reviewed(visitor, game, "step=29").message
    assert explored(visitor, game[:56]).has(f"#square-{game[56:58]}[data-proven=O]")
