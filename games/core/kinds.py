"""The five kinds of position in which a choice matters, and what was chosen in a game."""

from enum import StrEnum
from functools import cache, lru_cache
from typing import NamedTuple

from games.core.board import EMPTY_BOARD, Board, Mark
from games.core.game import Game
from games.core.solver import Result, move_value, position_value
from games.core.threats import is_fork, threats


class Kind(StrEnum):
    """What a position asks of the player to move. The first that fits applies."""

    WIN = "win"  # three in a row can be made now
    BLOCK = "block"  # the other side could make it next, and the game is not lost
    FORK = "fork"  # two threats can be made at once, and the game is not lost
    TRAP = "trap"  # a win can be forced further off, and some move lets it go
    DEFEND = "defend"  # it is a draw, and some move loses


class Choice(NamedTuple):
    board: Board  # before the move
    kind: Kind
    right: bool
    costly: bool  # it changed the result of perfect play


@cache
def kind_of(board: Board) -> Kind | None:
    if board.outcome:
        return None
    mark, result = board.turn, position_value(board).result
    if threats(board, mark):
        return Kind.WIN
    if result is Result.LOSS:
        return None
    if threats(board, mark.other):
        return Kind.BLOCK
    if any(is_fork(board.play(square), mark) for square in board.legal_moves):
        return Kind.FORK
    if right_moves(board) == board.legal_moves:
        return None
    return Kind.TRAP if result is Result.WIN else Kind.DEFEND


def right_moves(board: Board) -> tuple[int, ...]:
    """The squares that make three in a row, or if none does, those that keep the result."""
    winning = {threat.square for threat in threats(board, board.turn)}
    result = position_value(board).result
    kept = (each for each in board.legal_moves if move_value(board, each).result is result)
    return tuple(sorted(winning) or kept)


@lru_cache(maxsize=4096)
def choices(game: Game, mark: Mark) -> tuple[Choice, ...]:
    """Each move of `mark` that was made in a position of some kind, in order."""
    found, board = [], EMPTY_BOARD
    for square in game.squares:
        if board.turn is mark and (choice := _choice(board, square)):
            found.append(choice)
        board = board.play(square)
    return tuple(found)


@cache
def _choice(board: Board, square: int) -> Choice | None:
    kind = kind_of(board)
    costly = move_value(board, square).result is not position_value(board).result
    return Choice(board, kind, square in right_moves(board), costly) if kind else None
