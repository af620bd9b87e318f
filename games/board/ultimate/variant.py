"""Ultimate as a Variant."""

from random import Random

from django.utils.translation import gettext_lazy, pgettext_lazy

from games.board.ultimate.coach import Guide
from games.board.ultimate.grid import LargeGrid
from games.board.variant import Variant
from games.core.opponent import Difficulty
from games.core.ultimate import notation, opponent
from games.core.ultimate.board import SQUARES, UltimateGame
from games.core.ultimate.symmetry import shape


def _choose_move(game: UltimateGame, difficulty: Difficulty, rng: Random) -> int:
    return opponent.choose_move(game.board, difficulty, rng)


ULTIMATE = Variant(
    name="ultimate",
    label=pgettext_lazy("a game", "Ultimate"),
    in_full=pgettext_lazy("play …", "Ultimate tic-tac-toe"),
    empty_game=UltimateGame(),
    squares=SQUARES,
    parse=notation.parse,
    shape=shape,
    how_written=gettext_lazy(
        "Such a link lists up to 81 moves, each as two digits from 1 to 9: "
        "the board, then the square. This one does not."
    ),
    levels=opponent.LEVELS,
    choose_move=_choose_move,
    grid=LargeGrid(),
    coach=Guide(),
    play_route="ultimate",
    review_route="ultimate_review",
    is_estimated=True,
    ranks_levels=True,
)
