import pytest

from games.board.variants.ultimate import ULTIMATE
from tests.support import games


@pytest.fixture
def table(visitor):
    """Gives the page with these moves on its board, between two players unless told otherwise."""

    def with_moves(moves="", **settings):
        visitor.open("/ultimate/").choose(**{"mode": "local", **settings})
        games.put_on_the_board(visitor, moves, ULTIMATE)
        return visitor.open("/ultimate/")

    return with_moves
