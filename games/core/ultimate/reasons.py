"""Why a move was worse than the starred square, as a proof, a fact on the board or a forecast."""

from collections.abc import Iterator
from enum import Enum, auto
from typing import NamedTuple

from games.core.board import Mark
from games.core.ultimate.analysis import TurningPoint, assess
from games.core.ultimate.board import UltimateBoard

LONGEST_LINE = 21  # moves, by both sides, in which a board may be expected to fall
CONTINUATION = 5_000  # positions, for each of them that the deep search has not named

Variation = tuple[int, ...]  # squares, of both sides in turn


class Fault(Enum):
    """The kinds of mistake. Past games store these names."""

    MISSED_WIN = auto()
    TURNED_WIN_INTO_LOSS = auto()
    ALLOWED_WIN = auto()
    PASSED_OVER_BOARD = auto()
    GAVE_FREE_CHOICE = auto()
    SENT_TO_WINNABLE_BOARD = auto()
    LEFT_TWO_IN_A_ROW = auto()
    ALLOWED_TWO_IN_A_ROW = auto()
    MISSED_TWO_IN_A_ROW = auto()
    EXPECTED_LOSS_OF_BOARD = auto()


class Reason(NamedTuple):
    fault: Fault
    board: int | None = None  # the small one that it is about
    square: int | None = None  # with which the other side can win that board, or the game
    line: Variation = ()  # by which the other side is expected to win that board


def reason_for(board: UltimateBoard, point: TurningPoint) -> Reason | None:
    """Why a move was a mistake: what is proved, else what can be seen, else what is expected."""
    return forced_reason(board, point) or visible_reason(board, point) or _expected(board, point)


def forced_reason(board: UltimateBoard, point: TurningPoint) -> Reason | None:
    """A win that is proved of one of the two squares. It says nothing of the other."""
    us, them = board.turn, board.turn.other
    if point.after.is_won_by(them) and not point.before.is_won_by(them):
        fault = Fault.TURNED_WIN_INTO_LOSS if point.before.is_won_by(us) else Fault.ALLOWED_WIN
        return Reason(fault, square=None if point.after.sequel else point.after.best)
    return Reason(Fault.MISSED_WIN) if point.before.is_won_by(us) else None


def visible_reason(board: UltimateBoard, point: TurningPoint) -> Reason | None:
    """The first fault of the square played that the better one does not share."""
    played, better, them = point.move.square, point.better, board.turn.other
    after, instead = board.play(played), board.play(better)

    def with_square(fault: Fault, squares: list[int]) -> Reason:
        square = point.after.best if point.after.best in squares else squares[0]
        return Reason(fault, squares[0] // 10, square)

    if better in board.board_winners and played not in board.board_winners:
        return Reason(Fault.PASSED_OVER_BOARD, better // 10)
    if _is_free_choice(after) and not _is_free_choice(instead):
        return Reason(Fault.GAVE_FREE_CHOICE, played % 10)
    if after.board_winners and not instead.board_winners and not _is_free_choice(after):
        return with_square(Fault.SENT_TO_WINNABLE_BOARD, after.board_winners)
    threats, threats_instead = (_threats(b, them, better // 10) for b in (after, instead))
    if threats and not threats_instead:
        return with_square(Fault.LEFT_TWO_IN_A_ROW, threats)
    # Many squares allow two in a row, so that is the reason only if the search would make them.
    reply = point.after.best
    could_anyway = any(_gains_ground(instead, square) for square in instead.legal_moves)
    if reply and _makes_two(after, reply) and not could_anyway:
        return Reason(Fault.ALLOWED_TWO_IN_A_ROW, reply // 10)
    if _makes_two(board, better) and not _gains_ground(board, played):
        return Reason(Fault.MISSED_TWO_IN_A_ROW, better // 10)
    return None


def _expected(board: UltimateBoard, point: TurningPoint) -> Reason | None:
    """The first board that the other side is expected to win, and sooner than after the star."""
    after, instead = board.play(point.move.square), board.play(point.better)
    for number, line in _boards_won(after, point.after.line, LONGEST_LINE):
        if number not in dict(_boards_won(instead, assess(instead).line, len(line))):
            return Reason(Fault.EXPECTED_LOSS_OF_BOARD, number, line[-1], line)
    return None


def _boards_won(
    board: UltimateBoard, line: Variation, moves: int
) -> Iterator[tuple[int, Variation]]:
    """By the side to move, along that line and its continuation; each with the moves up to it.

    One that comes only after it has lost more is no gain, and is left out.
    """
    lead = 0
    for length in range(1, moves + 1):
        if board.outcome:
            return
        if len(line) < length:
            line += assess(board, CONTINUATION).line[:1]
        square = line[length - 1]
        if square in board.board_winners:
            lead += 1 if length % 2 else -1
            if length % 2 and lead >= 0:
                yield square // 10, line[:length]
        board = board.play(square)


def _makes_two(board: UltimateBoard, square: int) -> bool:
    """Whether it gives the side to move a new square with which to win its small board."""
    had, has = (_threats(b, board.turn, square // 10) for b in (board, board.play(square)))
    return bool(set(has) - set(had))


def _gains_ground(board: UltimateBoard, square: int) -> bool:
    return _makes_two(board, square) or square in board.board_winners


def _is_free_choice(board: UltimateBoard) -> bool:
    return len(board.open_boards) > 1


def _threats(board: UltimateBoard, mark: Mark, number: int) -> list[int]:
    """The squares with which `mark` would win that small board, if it were sent there."""
    return [10 * number + place for place in board.boards[number - 1].winning_places(mark)]
