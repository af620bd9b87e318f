from collections import Counter
from random import Random

import pytest

from games.core.board import GameOverError, Mark, NoSuchSquareError, Outcome, SquareTakenError
from games.core.ultimate.board import ClosedBoardError, UltimateBoard, WrongBoardError
from games.core.ultimate.notation import parse
from tests.core.ultimate.peer import PeerGame
from tests.core.ultimate.samples import (
    CLOSES_ITS_OWN_TARGET,
    SENDS_TO_A_WON_BOARD,
    THREE_DRAWN_BOARDS,
    random_game,
    steps,
)
from tests.support import soak


@pytest.mark.soak
def test_moves_and_results_agree_with_openspiel():
    winners = Counter()
    for seed in range(soak.count(100, 10_000)):
        rng, board, peer = Random(seed), UltimateBoard(), PeerGame()
        while not peer.is_over:
            assert (board.outcome, board.turn) == (None, peer.turn), seed
            assert board.legal_moves == peer.legal_moves, seed
            square = rng.choice(board.legal_moves)
            board = board.play(square)
            peer.play(square)
        assert (board.outcome.winner, board.legal_moves) == (peer.winner, ()), seed
        winners[peer.winner] += 1
    assert set(winners) == {Mark.X, Mark.O, None}


def test_a_draw_comes_as_soon_as_every_board_is_closed():
    draws = [after for _, _, after in steps() if after.outcome == Outcome(winner=None)]
    assert any(None in small.cells for board in draws for small in board.boards)
    for board in draws:
        assert all(small.winner or None not in small.cells for small in board.boards)
        assert board.legal_moves == ()
    assert all(after.legal_moves for _, _, after in steps() if not after.outcome)


@pytest.mark.parametrize("game", [CLOSES_ITS_OWN_TARGET, SENDS_TO_A_WON_BOARD])
def test_whoever_is_sent_to_a_closed_board_may_play_in_any_open_one(game):
    assert game.board.boards[4].winner is Mark.X
    assert game.board.open_boards == (1, 2, 3, 4, 6, 7, 8, 9)


def test_three_drawn_boards_in_a_row_win_nothing():
    board = THREE_DRAWN_BOARDS.board
    assert all(None not in small.cells and not small.winner for small in board.boards[:3])
    assert board.outcome is None


def test_undo_reopens_a_board_and_brings_back_the_restriction():
    board = CLOSES_ITS_OWN_TARGET.before_last_move_by(Mark.X).board
    assert board.boards[4].winner is None
    assert board.legal_moves == (52, 53, 54, 55, 56, 57, 58)


@pytest.mark.parametrize(
    ("game", "square", "error"),
    [
        *[(parse(""), square, NoSuchSquareError) for square in (-11, 0, 5, 10, 50, 100, 111)],
        (parse("55"), 55, SquareTakenError),
        (parse("51"), 51, SquareTakenError),
        (parse("55"), 11, WrongBoardError),
        (CLOSES_ITS_OWN_TARGET, 52, ClosedBoardError),
        (CLOSES_ITS_OWN_TARGET.play(12), 52, ClosedBoardError),
        (random_game(0), 55, GameOverError),
    ],
)
def test_each_illegal_move_has_its_own_error(game, square, error):
    with pytest.raises(error) as caught:
        game.play(square)
    assert caught.value.square == square
