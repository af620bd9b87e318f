"""A puzzle's page. The clock is at noon on a Monday, so today's is a win in two."""

import re
from random import Random
from urllib.parse import unquote

import pytest

from games.core.ultimate.forcing import judge
from games.learn.puzzles import attempts
from games.learn.puzzles.collection import by_number
from games.players.models import Player, PuzzleAttempt
from tests.learn import exhaustive
from tests.support import soak
from tests.support.puzzles import answer, number, right_squares, solve, state, wrong_squares
from tests.support.ultimate import reference, study

WIDE = "１１００/".encode().decode("latin-1")  # as a WSGI server hands it over

pytestmark = pytest.mark.usefixtures("clock")


def marks(page):
    taken = page.html.select("#board [data-mark=X], #board [data-mark=O]")
    return {square["id"][-2:]: square["data-mark"] for square in taken}


def test_everyone_has_the_same_puzzle_and_looking_makes_no_player(arrive):
    pages = [arrive().open(path) for path in ("/puzzle/", "/puzzle/", "/puzzle/8/")]
    assert {(number(page), page.text("h1"), page.status) for page in pages} == {
        (8, "Today’s puzzle", "You are O. Win in 2 moves.")
    }
    assert pages[0].text("#next-puzzle") == "The next puzzle comes at midnight UTC."
    assert arrive().open("/puzzle/9/").text("h1") == "Puzzle 9"
    assert not Player.objects.exists()


@pytest.mark.slow
def test_the_page_sets_the_winning_square_apart_in_no_way(visitor):
    for each in range(1, 15):
        page = visitor.open(f"/puzzle/{each}/")
        while not page.has("[data-solved]"):
            for shown in (page, page.play(wrong_squares(page)[:1])):
                looks = {
                    re.sub(r'(aria-label|id|value|data-sends)=".+?"', r"\1", str(square))
                    for square in shown.html.select("[data-plays]:not(:has(.coming))")
                }
                assert len(looks) <= 1
                assert not shown.has("[data-star], a[href*=explore]")
            page = page.play(right_squares(page)[:1])


@pytest.mark.slow
@pytest.mark.soak
def test_what_is_said_about_each_move_is_true(visitor):
    rng = Random(1)
    for each in rng.sample(sorted(by_number()), soak.count(8, 200)):
        page = visitor.open(f"/puzzle/{each}/")
        side = "XO"[len(state(page)[0]) // 2 % 2]
        assert page.status == f"You are {side}. Win in {state(page)[1]} moves."
        while not page.has("[data-solved]"):
            moves, left = state(page)
            assert (marks(page), sorted(page.playable)) == (
                reference.marks(moves),
                reference.legal(moves),
            )
            for square in rng.sample(wrong := wrong_squares(page), min(3, len(wrong))):
                check_wrong(page := page.play([square]), moves, square, left)
            page = page.play([rng.choice(right_squares(page))])
            assert answer(page) == "right"
            assert re.fullmatch(f"Right! Now win in {left - 1} moves?.|Solved!", page.status)
        assert (reference.winner(state(page)[0]), page.playable) == (side, [])


def check_wrong(page, moves, square, left):
    assert (answer(page), state(page)) == ("wrong", (moves, left))
    assert page.status == f"That does not win in {left} move{'s' * (left > 1)}."
    (own, tried), *replies = study.line(page)
    assert (tried, own) == (square, reference.marks(moves + square)[square])
    said = page.message.removesuffix(" Try another square.")
    if not replies:
        assert said == "Your move (1) ends the game in a draw."
        assert (reference.legal(moves + square), reference.winner(moves + square)) == ([], None)
        return
    [(other, reply)] = replies
    assert reply in reference.legal(moves + square)
    assert exhaustive.distance(moves + square + reply, left - 1) is None
    later, ending = moves + square + reply, "."
    if reference.winner(later):
        ending = " and wins."
    elif reply[1] in reference.open_boards(later):
        ending = f" and sends you to the {reference.PLACES[reply[1]]} board."
    assert said == f"After your move (1), {other} answers (2){ending}"


@pytest.mark.parametrize("each", [8, 10, 13])
def test_a_hint_narrows_the_choice_and_the_answer_plays_to_the_end(visitor, each):
    page = visitor.open(f"/puzzle/{each}/").press("Hint")
    dashed = {square["id"][-2:] for square in page.html.select("#board .ringed")}
    assert set(right_squares(page)) < dashed < set(page.playable)
    assert not page.has("[data-star], [data-answer]")
    assert page.press("Hint").html.select("#board") == page.html.select("#board")

    decoy = min(dashed - set(right_squares(page)))
    assert len(page.play([decoy]).press("Hint").html.select(".ringed")) == len(dashed) - 1

    page = page.press("Show the answer")
    (moves, within), line = state(page), [square for _, square in study.line(page)]
    assert len(line) == 2 * within - 1
    while not page.has("[data-solved]"):
        page = page.play(study.stars(page))
    assert (state(page)[0], page.status) == (moves + "".join(line), "That is how it is won.")
    assert "can you win" in page.text("#line")


def test_an_illegal_square_is_refused_and_is_no_wrong_answer(visitor):
    pages = (visitor.open(f"/puzzle/{each}/") for each in range(1, 30))
    page = next(page for page in pages if len(page.html.select("[data-board].open")) == 1)
    moves = state(page)[0]
    empty = {b + p for b in "123456789" for p in "123456789"} - {*reference.split(moves)}
    closed = {square for square in empty if square[0] in reference.closed_boards(moves)}
    reasons = {
        moves[:2]: "That square is taken. Choose an empty one.",
        min(closed): "That board is closed. Choose an open one.",
        min(empty - closed - set(page.playable)): "You were sent to another board.",
        "50": "There is no such square. Choose one on the board.",
    }
    for square, reason in reasons.items():
        refused = page.press("#square-11", square=square)
        assert (refused.notice, answer(refused), refused.board) == (reason, None, page.board)
    assert page.press("#square-11", square=moves[:2], htmx=True).code == 422
    assert not Player.objects.exists()


@pytest.mark.parametrize("typed", ["0", "1107", "x", "-1", "1.5", "12a", "9" * 400, "²x"])
def test_an_unknown_number_gets_a_clear_page(visitor, typed):
    page = visitor.open(f"/puzzle/{typed}/")
    assert (page.code, page.text("h1")) == (404, "No such puzzle")
    assert f"numbers 1 to {len(by_number())}." in page.text()
    assert number(page.follow("main .button")) == 8


@pytest.mark.parametrize(
    "typed", ["1100", "1100/.", "1100).", "01100/", "1,100/", "%231100", WIDE, "1100/ Look!"]
)
def test_a_number_as_people_pass_it_on(visitor, typed):
    page = visitor.open(f"/puzzle/{typed}?lang=de")
    assert (page.response.url.path, page.text("h1")) == ("/puzzle/1100/", "Rätsel 1100")


def test_a_solved_puzzle_leads_on_and_its_line_spoils_nothing(visitor):
    page = visitor.open("/puzzle/")
    first, second, *_ = wrong_squares(page)
    page = solve(page.play([first, second, first]).press("Hint"))
    line = "Tic-Tac-Toe puzzle 8: I found the win in 2 moves. 2 wrong tries. With a hint."
    assert page.text("#line") == f"{line} http://localhost/puzzle/8/"
    assert line in unquote(page.html.select_one("#share")["href"])
    assert marks(page.follow("#analyse-puzzle")) == reference.marks(by_number()[8].moves)
    assert page.follow("#analyse-puzzle").follow("#back").has("[data-solved]")
    assert not 8 <= number(page.follow("#up-next")) < 8 + 365


def test_another_puzzle_is_one_that_was_not_seen(visitor):
    solve(visitor.open("/puzzle/"))
    seen = by_number().keys() - {8, 9}
    player = Player.objects.get()
    PuzzleAttempt.objects.bulk_create(
        PuzzleAttempt(player=player, number=each, day="2027-01-01") for each in seen
    )
    visitor.open("/puzzle/").follow("#up-next").press("Hint")
    assert player.attempts.filter(number=9).exists()
    assert not visitor.open("/puzzle/").has("#up-next")


def test_two_puzzles_in_two_tabs_leave_each_other_alone(visitor):
    pages = [visitor.open(f"/puzzle/{each}/") for each in (10, 11)]
    pages = [page.play(right_squares(page)) for page in pages]
    assert [solve(page).status for page in pages] == ["Solved!", "Solved!"]


def test_of_two_moves_at_once_one_counts_and_the_other_is_told(visitor, monkeypatch):
    page = visitor.open("/puzzle/10/").press("Hint")

    def overtaken(*arguments):
        monkeypatch.setattr(attempts, "judge", judge)
        page.play(right_squares(page))
        return judge(*arguments)

    monkeypatch.setattr(attempts, "judge", overtaken)
    late = page.play(wrong_squares(page)[:1])
    assert (late.notice, answer(late)) == (
        "The game had moved on. This is the current board.",
        "right",
    )


def test_learn_opens_with_it_and_ultimates_review_leads_to_it(visitor):
    lost = visitor.open().choose(difficulty="hard").play(124)
    assert not any(page.has("[href^='/puzzle']") for page in (lost, lost.follow("#review")))
    assert number(study.reviewed(visitor, "555119").follow("#puzzle")) == 8
    course = visitor.open("/learn/")
    assert course.text("main section") == "Today’s puzzle O wins in 2 moves. Solve it"

    solve(course.follow("#puzzle"))
    assert "1 day in a row · 1 solved" in visitor.open("/learn/").text("main section")
