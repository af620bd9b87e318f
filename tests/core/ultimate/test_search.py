import runpy
import subprocess
import sys
from pathlib import Path

import pytest

from games.core.ultimate import estimate
from games.core.ultimate import search as compiled
from games.core.ultimate.estimate import VIEWS, prospects, views
from games.core.ultimate.search import WIN, search, winning_square
from tests.core.ultimate import answers
from tests.core.ultimate.samples import random_game, steps
from tests.support.server import ROOT, environment


def test_the_views_offer_the_moves_of_the_rules_and_lead_to_the_same_boards():
    for before, square, after in steps():
        ours, index = VIEWS[views(before, before.turn)], square // 10 - 1
        moves = {
            10 * board + int(move["place"]) + 1: move
            for board in before.open_boards
            for move in ours[board - 1]["moves"][: ours[board - 1]["move_count"]]
        }
        assert tuple(moves) == before.legal_moves
        assert moves[square]["after"] == views(after, before.turn)[index]
        assert moves[square]["reverse"] == views(after, after.turn)[index]
        assert moves[square]["wins_board"] == (after.boards[index].winner is before.turn)
        assert list(ours["move_count"]) == [len(small.free) for small in before.boards]


def test_a_winning_square_is_the_first_that_ends_the_game():
    for board, _, _ in steps():
        endings = {square: board.play(square).outcome for square in board.legal_moves}
        winning = [square for square, outcome in endings.items() if outcome and outcome.winner]
        assert winning_square(board) == next(iter(winning), None)


def two_moves_deep(board, depth=2):
    """Plain minimax over the rules, with the estimate worked out afresh in each position."""
    if winning_square(board):
        return WIN
    if not any(prospects(views(board, mark)) for mark in (board.turn, board.turn.other)):
        return 0
    scores = []
    for after in map(board.play, board.legal_moves):
        ours, theirs = prospects(views(after, board.turn)), prospects(views(after, after.turn))
        if depth > 1 or (depth and after.sent_to and after.board_winners):
            scores.append(-two_moves_deep(after, depth - 1))
        elif after.sent_to:
            initiative = estimate.INITIATIVE_OF_CHOICE * len(after.legal_moves) ** 0.5
            initiative += estimate.INITIATIVE_OF_BOARD[after.sent_to - 1]
            scores.append(ours - theirs * initiative)
        else:
            scores.append(ours - theirs * estimate.FREE_INITIATIVE - estimate.FREE_BONUS)
    return max(scores)


@pytest.mark.slow
def test_without_its_shortcuts_the_search_is_minimax_over_the_rules(tmp_path):
    """A constant is compiled in, so this compiles a copy with another."""
    source = Path(compiled.__file__).read_text().replace("cache=True", "cache=False")
    (tmp_path / "copy.py").write_text(source.replace("SKIP_MARGIN = ", "SKIP_MARGIN = WIN / 2 + "))
    unskipping = runpy.run_path(tmp_path / "copy.py")["search"]
    boards = [board for seed in range(4) for board in list(random_game(seed).boards())[1:45:4]]
    assert {board.sent_to is None for board in boards} == {True, False}
    for board in boards:
        assert unskipping(board, positions=0).score == pytest.approx(two_moves_deep(board))


def test_a_search_that_is_cut_short_still_gives_a_legal_square():
    for before, _, _ in steps()[::10]:
        assert search(before, positions=40).square in before.legal_moves


DIGEST = "cdb57373a82ecf17"  # changes only with the search or the levels


def test_every_python_and_every_machine_gives_the_same_answers():
    assert answers.digest() == DIGEST


@pytest.mark.slow
def test_with_bounds_checking_no_index_is_out_of_range(tmp_path):
    """With a cache of its own, as Numba's does not notice that setting."""
    checking = environment(NUMBA_BOUNDSCHECK="1", NUMBA_CACHE_DIR=str(tmp_path))

    def python(*arguments):
        command = [sys.executable, *arguments]
        return subprocess.run(command, cwd=ROOT, env=checking, capture_output=True, text=True)

    assert python("-m", answers.__name__).stdout.strip() == DIGEST
    past_the_last_node = (
        f"import {compiled.__name__} as s; s._recall(s._state_at(s.UltimateBoard()), 82)"
    )
    assert "IndexError" in python("-c", past_the_last_node).stderr
