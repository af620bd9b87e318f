"""What can be said about a finished game, and seen on its board."""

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


class Forked(NamedTuple):
    """The winner's mark on `square` left threats that no single move could block."""

    lines: tuple[Line, ...]
    square: int


class LetSlip(NamedTuple):
    """`move` gave up a forced win, in a game that was drawn."""

    move: Move


class HeldDraw(NamedTuple):
    """Nobody had a forced win."""


Loss = PassedWin | LeftOpen | Forked
Fact = WonWithLine | WonWithFork | Loss | LetSlip | HeldDraw


def of_ending(game: Game, side: Mark | None, start: int = 0) -> Fact:
    """For the player of `side`, or for anyone. Nobody is blamed for the first `start` moves."""
    outcome = game.board.outcome
    if outcome is None:
        raise ValueError("The game has not ended")
    if outcome.winner is None:
        slips = [each.move for each in judge(game)[start:] if each.verdict is Verdict.MISSED_WIN]
        own = [move for move in slips if move.mark is side]
        return LetSlip((own or slips)[-1]) if slips else HeldDraw()
    if side is outcome.winner.other and game.length - 1 > start:
        return _loss(game, outcome.lines[0])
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


def _loss(game: Game, winning_line: Line) -> Loss:
    """It is about the loser's last move, whose reason is still on the board."""
    move, before = game.moves[-2], game.truncate(game.length - 2)
    if passed := threats(before.board, move.mark):
        return PassedWin(move, *passed[0])
    if not is_fork(before.board, move.mark.other):
        return LeftOpen(move, winning_line, game.squares[-1])
    open_lines = threats(before.board, move.mark.other)
    return Forked(tuple(threat.line for threat in open_lines), _forking_square(before))


def _forking_square(game: Game) -> int:
    """Of the move since which the last mover has had all the ways to win that they have now."""
    mark = game.board.turn.other

    def ways_to_win(length: int) -> set[int]:
        return {threat.square for threat in threats(game.truncate(length).board, mark)}

    return next(m.square for m in game.moves if ways_to_win(m.number) >= ways_to_win(game.length))
