"""What can be said about a finished game, and seen on its board."""

from functools import lru_cache
from typing import NamedTuple

from games.core.board import Line, Mark
from games.core.game import Game, Move
from games.core.review import Verdict, deciding_move, judge
from games.core.threats import is_fork, threats


class WonWithLine(NamedTuple):
    line: Line


class WonWithFork(NamedTuple):
    """The winner's last move but one made two threats out of none."""


class PassedWin(NamedTuple):
    """With `move`, the loser could have completed `line` at `square`."""

    move: Move
    line: Line
    square: int


class LeftOpen(NamedTuple):
    """Before `move` there was one square to block, and the game was lost on it."""

    move: Move
    line: Line
    square: int


class LostEarlier(NamedTuple):
    """After `move` nothing could save the game, though the loser played on."""

    move: Move


class InheritedLoss(NamedTuple):
    """Practice began in a position that was already lost."""


class LetSlip(NamedTuple):
    """`move` gave up a forced win, in a game that was drawn."""

    move: Move


class HeldDraw(NamedTuple):
    """No move that is counted gave up a forced win."""


Loss = PassedWin | LeftOpen | LostEarlier  # each names the loser's last losing move
Fact = WonWithLine | WonWithFork | Loss | InheritedLoss | LetSlip | HeldDraw


@lru_cache(maxsize=4096)  # History asks for twenty at a time
def of_ending(game: Game, side: Mark | None, start: int = 0) -> Fact:
    """The one fact about an ending for the player of `side`, or for anyone.

    Nobody is blamed for the first `start` moves.
    """
    outcome = game.board.outcome
    if outcome is None:
        raise ValueError("The game has not ended")
    if outcome.winner is None:
        slips = [each.move for each in judge(game)[start:] if each.verdict is Verdict.MISSED_WIN]
        own = [move for move in slips if move.mark is side]
        return LetSlip((own or slips)[-1]) if slips else HeldDraw()
    if side is outcome.loser and game.length - 1 > start:
        return _loss(game, outcome.lines[0], start)
    return _win(game, outcome.winner, outcome.lines[0])


def to_retry(game: Game) -> Game:
    """The last position that the loser could have saved. After it, even a block only delays."""
    mistake = deciding_move(judge(game))
    return game.truncate(mistake.move.number - 1 if mistake else 0)


def _win(game: Game, winner: Mark, line: Line) -> WonWithLine | WonWithFork:
    before, after = (game.truncate(game.length - back).board for back in (3, 2))
    if is_fork(after, winner) and not threats(before, winner):
        return WonWithFork()
    return WonWithLine(line)


def _loss(game: Game, winning_line: Line, start: int) -> Loss | InheritedLoss:
    before = to_retry(game)
    move = game.moves[before.length]
    if move.number <= start:
        return InheritedLoss()
    if move != game.moves[-2]:
        return LostEarlier(move)
    if passed := threats(before.board, move.mark):
        return PassedWin(move, *passed[0])
    return LeftOpen(move, winning_line, game.squares[-1])
