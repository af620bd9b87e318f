import pytest

from tests.core import reference


@pytest.fixture(scope="session")
def scores():
    """The reference score of every legal move in every unfinished position."""
    return {
        board: {
            square: reference.score(reference.text(board), square) for square in board.legal_moves
        }
        for board in reference.all_positions()
        if not board.outcome
    }
