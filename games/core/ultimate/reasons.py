"""Why a move was worse than the starred square, as a fact that the board shows."""

from enum import Enum, auto
from typing import NamedTuple

from games.core.board import Mark
from games.core.ultimate.analysis import Assessment, TurningPoint
from games.core.ultimate.board import UltimateBoard


class Fault(Enum):
    MISSED_WIN = auto()
    ALLOWED_WIN = auto()
    PASSED_OVER_BOARD = auto()
    GAVE_FREE_CHOICE = auto()
    SENT_TO_WINNABLE_BOARD = auto()
    LEFT_TWO_IN_A_ROW = auto()


class Reason(NamedTuple):
    fault: Fault
    board: int | None = None  # the small one that it is about
    square: int | None = None  # with which the other side can win that board


def forced_reason(point: TurningPoint, instead: Assessment | None) -> Reason | None:
    """`instead` is the position after the better square. Only a move that loses needs it."""
    mark = point.move.mark
    if point.before.is_won_by(mark):
        return None if point.after.is_won_by(mark) else Reason(Fault.MISSED_WIN)
    if point.after.is_won_by(mark.other) and instead and not instead.is_won_by(mark.other):
        return Reason(Fault.ALLOWED_WIN)
    return None


def visible_reason(board: UltimateBoard, played: int, better: int) -> Reason | None:
    """The first fault of the square played that the better one does not share."""
    after, instead, them = board.play(played), board.play(better), board.turn.other
    if _wins_board(instead, better) and not _wins_board(after, played):
        return Reason(Fault.PASSED_OVER_BOARD, better // 10)
    if _is_free_choice(after) and not _is_free_choice(instead):
        return Reason(Fault.GAVE_FREE_CHOICE, played % 10)
    if len(after.open_boards) == 1 and not _board_winners(instead, them, *instead.open_boards):
        for square in _board_winners(after, them, *after.open_boards):
            return Reason(Fault.SENT_TO_WINNABLE_BOARD, square // 10, square)
    if not _board_winners(instead, them, better // 10):
        for square in _board_winners(after, them, better // 10):
            return Reason(Fault.LEFT_TWO_IN_A_ROW, square // 10, square)
    return None


def _wins_board(after: UltimateBoard, square: int) -> bool:
    return after.boards[square // 10 - 1].winner is not None


def _is_free_choice(board: UltimateBoard) -> bool:
    return len(board.open_boards) > 1


def _board_winners(board: UltimateBoard, mark: Mark, *numbers: int) -> list[int]:
    """The squares with which `mark` would win one of these small boards."""
    return [
        10 * number + place
        for number in numbers
        for place in board.boards[number - 1].winning_places(mark)
    ]
