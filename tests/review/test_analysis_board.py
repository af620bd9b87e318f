from random import Random
from urllib.robotparser import RobotFileParser

import pytest

from tests.support import soak
from tests.support.ultimate import examples, reference
from tests.support.ultimate.study import entries, explored, line, reviewed, stars

SIGNS = {100: "win", 50: "draw", 0: "loss"}


def check_squares(page, moves, known):
    """Gives how many results were confirmed."""
    mover, squares = "XO"[len(moves) // 2 % 2], page.html.select("a[data-square][data-chance]")
    assert sorted(each["data-square"] for each in squares) == reference.legal(moves)
    figures, confirmed = {}, 0
    for each in squares:
        square, proven = each["data-square"], each.get("data-proven")
        chance = int(each["data-chance"]) if mover == "X" else 100 - int(each["data-chance"])
        assert each["href"] == f"/ultimate/explore/{moves}{square}/?all=1"
        if not proven:
            assert 0 < chance == int(each.select_one(".figure").text) < 100
        else:
            assert chance == {mover: 100, "draw": 50}.get(proven, 0)
            assert each.select_one(f".proved-{SIGNS[chance]}")
            if reference.open_squares(moves) <= 13:
                assert (reference.best_result(moves + square, known) or "draw") == proven, moves
                confirmed += 1
        figures[square] = chance, proven
    [star] = stars(page)
    assert all(proven or chance <= figures[star][0] for chance, proven in figures.values())
    assert f"{mover}: {figures[star][0]}%" in page.text("#balance")
    return confirmed


@pytest.mark.soak
def test_each_legal_square_is_a_link_that_shows_what_it_leads_to(visitor):
    rng, confirmed = Random(2), 0
    for game in [examples.DRAWN, *(reference.random_game(rng) for _ in range(soak.count(1, 30)))]:
        known = {}
        for end in range(len(game) - 2, -1, -soak.count(14, 6)):
            confirmed += check_squares(explored(visitor, game[:end], "all=1"), game[:end], known)
    assert confirmed


def test_it_needs_no_player_and_asks_not_to_be_crawled(visitor):
    page, robots = explored(visitor, ""), RobotFileParser()
    assert (len(page.html.select("a[data-square][rel=nofollow]")), page.code) == (81, 200)
    assert page.has("meta[name=robots][content='noindex, nofollow']")
    assert visitor.cookie("tictactoe_session") is None
    robots.parse(visitor.open("/robots.txt").response.text.splitlines())
    assert [robots.can_fetch("*", url) for url in ("/ultimate/", "/ultimate/explore/55/")] == [
        True,
        False,
    ]


def test_the_best_line_begins_at_the_star_and_the_arrows_go_along_it_and_back(visitor):
    page = explored(visitor, "5551")
    assert line(page) == []
    shown = page.follow("#line")
    marks, squares = zip(*line(shown), strict=True)
    assert (marks, [squares[0]]) == (tuple("XOXO"), stars(page))
    onward = shown.follow("#best")
    assert (onward.board.count("."), len(line(onward))) == (78, 4)
    assert onward.follow("#step-back").board == page.board


def test_a_square_of_the_review_opens_it_and_the_way_back_is_kept(visitor):
    review = reviewed(visitor, examples.X_WINS, "as=O&vs=tricky&step=4&lang=de")
    square = review.playable[0]
    assert sorted(review.playable) == reference.legal(examples.X_WINS[:8])
    board = review.follow(f"#square-{square}")
    assert board.response.url.path == f"/ultimate/explore/{examples.X_WINS[:8]}{square}/"
    further = board.follow("[data-star]").follow("#step-back")
    back = further.follow("#back")
    assert (back.status, back.text("#current")) == (review.status, review.text("#current"))
    assert back.has("[data-grade]")
    practice = further.press("#retry")
    assert (practice.board, practice.text("#level")) == (board.board, "Knifflig")


def test_its_button_keeps_the_side_of_the_review_so_the_computer_may_move_first(visitor):
    page = explored(visitor, "5551", "review=555119&as=O&vs=easy")
    practice = page.press("Play as O")
    assert (practice.board.count("X"), practice.text(".player dt")) == (2, "O You")
    assert "Last time" not in practice.message


@pytest.mark.parametrize("damaged", ["555", "x", "5555", "55" * 82])
def test_a_damaged_way_back_is_left_out(visitor, damaged):
    assert explored(visitor, "55", f"review={damaged}&step=9").text("#back") == "Back to the game"


def test_a_finished_game_has_its_result_and_nothing_to_try(visitor):
    page = explored(visitor, examples.X_WINS)
    assert (page.message, page.has("#board a")) == ("X won! With the diagonal.", False)
    assert not page.has("#retry, #best")
    assert page.has("#step-forward[aria-disabled]")


@pytest.mark.parametrize("game", [examples.DECIDED_QUIETLY, examples.WIN_THROWN_AWAY])
def test_after_a_mistake_it_gives_the_reviews_reason_and_after_the_star_none(visitor, game):
    review, reasons = reviewed(visitor, game), set()
    for number, entry in entries(review).items():
        if entry["data-grade"] in ("mistake", "blunder"):
            step, better = review.follow(f"#step-{number}"), entry["data-better"]
            reason = step.message.removeprefix(step.text("#message strong")).strip()
            tried = explored(visitor, game[: 2 * number]).message
            tried = tried.removeprefix(f"Move {number} was not the best ")
            board, place = (reference.PLACES[digit] for digit in better)
            assert tried == reason.replace("★", f"“{board.capitalize()} board, {place}”")
            assert "“" not in explored(visitor, game[: 2 * number - 2] + better).message
            reasons.add(reason)
    assert len(reasons) > 1


def test_its_own_star_is_not_criticised_where_a_proof_has_overruled_the_search(visitor):
    moves = "59966886644226677339922558888443377998822881188334411771111666622775"
    page = explored(visitor, moves)
    assert (stars(page), page.has("[data-square='55'][data-proven=O]")) == (["53"], True)
    assert "better" not in page.follow("#step-forward").message


def figures_shown(page):
    return [each.parent["data-square"] for each in page.html.select("#board .figure")]


@pytest.mark.parametrize("moves", ["", examples.FOUR_CLOSED])
def test_with_over_nine_squares_it_shows_the_best_three_and_the_rest_on_demand(visitor, moves):
    page = explored(visitor, moves)
    sign = 1 if len(moves) % 4 == 0 else -1
    links = page.html.select("[data-square]")
    chances = {each["data-square"]: sign * int(each["data-chance"]) for each in links}
    assert sorted(chances[each] for each in figures_shown(page)) == sorted(chances.values())[-3:]
    assert stars(page)[0] in figures_shown(page)
    assert sorted(figures_shown(page.follow("#all"))) == reference.legal(moves)
    assert len(figures_shown(page.follow("#all").follow("#all"))) == 3


def test_with_nine_or_fewer_it_shows_them_all(visitor):
    page = explored(visitor, "53")
    assert (len(figures_shown(page)), page.has("#all")) == (9, False)


def test_it_lists_the_moves_and_steps_forward_again_until_another_is_made(visitor):
    def listed(page):
        return page.texts("#moves [title]")

    end = explored(visitor, "555119")
    assert listed(end) == ["1. X 55", "2. O 51", "3. X 19"]
    back = end.follow("#step-back").follow("#step-back")
    assert (listed(back), back.text("#moves [aria-current] [title]")) == (listed(end), "1. X 55")
    for again in (back.follow("#square-51").follow("#step-forward"), back.follow("#step-3")):
        assert again.board == end.board
    other = back.follow("#square-52")
    assert (listed(other), other.has("#step-forward[aria-disabled]")) == (
        ["1. X 55", "2. O 52"],
        True,
    )
