import subprocess
import sys
from collections import Counter
from functools import cache

import pytest

from games.core import notation
from games.core.board import (
    Board,
    GameOverError,
    Mark,
    NoSuchSquareError,
    Outcome,
    SquareTakenError,
)
from games.core.game import Game
from games.core.symmetry import distinct_positions
from tests.core import reference


def test_there_are_5478_positions_of_which_958_are_final():
    positions = reference.all_positions()
    assert len(positions) == 5478
    assert sum(1 for board in positions if board.outcome) == 958


def test_there_are_255168_games():
    @cache
    def endings(board):
        if board.outcome:
            return Counter([board.outcome.winner])
        return sum((endings(board.play(square)) for square in board.legal_moves), Counter())

    assert endings(Board()) == {Mark.X: 131_184, Mark.O: 77_904, None: 46_080}
    assert endings(Board()).total() == 255_168


def test_every_position_has_the_winner_that_the_reference_sees():
    for board in reference.all_positions():
        assert (board.outcome and board.outcome.winner) == reference.winner(reference.text(board))


@pytest.mark.parametrize(
    ("moves", "outcome"),
    [
        ("1425", None),
        ("123456879", Outcome(Mark.X, ((1, 5, 9),))),
        ("123546879", Outcome(None)),
        ("253648791", Outcome(Mark.X, ((1, 2, 3), (1, 4, 7)))),
        ("142596", Outcome(Mark.O, ((4, 5, 6),))),
    ],
)
def test_outcome(moves, outcome):
    assert notation.parse(moves).board.outcome == outcome


@pytest.mark.parametrize(
    ("moves", "square", "error"),
    [
        ("5", 5, SquareTakenError),
        ("14253", 6, GameOverError),
        ("", 0, NoSuchSquareError),
        ("", 10, NoSuchSquareError),
    ],
)
def test_illegal_moves_name_their_cause(moves, square, error):
    with pytest.raises(error):
        notation.parse(moves).play(square)


@pytest.mark.parametrize("text", ["0", "1 2", "a", "1\n", "١", "²", "-1"])
def test_malformed_notation_is_not_an_illegal_move(text):
    with pytest.raises(notation.NotationError):
        notation.parse(text)


def test_playing_and_truncating_leave_the_game_alone():
    game = notation.parse("159")
    assert notation.write(game.play(3)) == "1593"
    assert notation.write(game.truncate(1)) == "1"
    assert game == Game((1, 5, 9))


@pytest.mark.parametrize(
    ("moves", "mark", "before"), [("15", "X", ""), ("159", "X", "15"), ("159", "O", "1")]
)
def test_before_last_move_by(moves, mark, before):
    assert notation.write(notation.parse(moves).before_last_move_by(Mark(mark))) == before


def test_every_position_survives_the_densest_notation():
    for game in distinct_positions():
        assert notation.from_number(notation.to_number(game)) == game
        assert notation.to_number(game) < notation.NUMBERS


def test_the_rules_load_without_django():
    program = "import sys, games.core.review; sys.exit('django' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", program]).returncode == 0
