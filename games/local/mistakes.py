"""The positions in which the player went wrong against the computer."""

from collections.abc import Iterable
from functools import cache
from typing import NamedTuple

from games.core.game import Game
from games.core.kinds import kind_of, right_moves
from games.core.symmetry import distinct_positions, shape
from games.local.past_games import PastGame

KEPT_UNDONE = 15


class Mistake(NamedTuple):
    made_at: float
    position: Game  # before the move


def made_in(past: PastGame) -> list[Mistake]:
    """The latest first. Practice inherits its first moves, which are not the player's."""
    choices = past.variant.coach.choices(past.game, past.side) or ()
    wrong = [each for each in choices if past.opponent and not each.right]
    lengths = [9 - len(each.board.legal_moves) for each in reversed(wrong)]
    return [
        Mistake(past.played_at, Game(past.game.squares[:n])) for n in lengths if n >= past.start
    ]


def distinct(mistakes: Iterable[Mistake]) -> list[Mistake]:
    """The most recent first, and each position once, however it was turned."""
    found: dict[str, Mistake] = {}
    for mistake in sorted(mistakes, key=lambda each: -each.made_at):
        found.setdefault(shape(mistake.position.board), mistake)
    return list(found.values())


def latest(undone: Iterable[Mistake]) -> tuple[Mistake, ...]:
    return tuple(distinct(undone)[:KEPT_UNDONE])


@cache
def possible() -> tuple[Game, ...]:
    """Every position that has a wrong square. Saved progress relies on this order."""
    of_a_kind = (game for game in distinct_positions() if kind_of(game.board))
    return tuple(game for game in of_a_kind if right_moves(game.board) != game.board.legal_moves)


def number(position: Game) -> int:
    """What progress remembers a position by, in whichever game it came up."""
    return _numbers()[shape(position.board)]


@cache
def _numbers() -> dict[str, int]:
    return {shape(game.board): place for place, game in enumerate(possible())}
