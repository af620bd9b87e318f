"""Why a move was worse than the starred square, as a fact that the board shows."""

from collections.abc import Callable
from enum import Enum, auto
from typing import NamedTuple

from games.core.board import Mark
from games.core.ultimate.analysis import Assessment, TurningPoint
from games.core.ultimate.board import UltimateBoard


class Fault(Enum):
    MISSED_WIN = auto()
    TURNED_WIN_INTO_LOSS = auto()
    ALLOWED_WIN = auto()
    PASSED_OVER_BOARD = auto()
    GAVE_FREE_CHOICE = auto()
    SENT_TO_WINNABLE_BOARD = auto()
    LEFT_TWO_IN_A_ROW = auto()
    ALLOWED_TWO_IN_A_ROW = auto()
    MISSED_TWO_IN_A_ROW = auto()


class Reason(NamedTuple):
    fault: Fault
    board: int | None = None  # the small one that it is about
    square: int | None = None  # with which the other side can now win that board, or the game


def forced_reason(
    board: UltimateBoard, point: TurningPoint, search: Callable[[UltimateBoard], Assessment]
) -> Reason | None:
    """A result that one of the two squares forces, if `search` finds that the other does not."""
    from games.core.ultimate.search import winning_square

    us, them, after = board.turn, board.turn.other, board.play(point.move.square)
    if point.after.is_won_by(them):
        if point.before.is_won_by(us):
            return Reason(Fault.TURNED_WIN_INTO_LOSS, square=winning_square(after))
        if not point.before.is_won_by(them) and not search(board.play(point.better)).is_won_by(
            them
        ):
            return Reason(Fault.ALLOWED_WIN, square=winning_square(after))
    elif point.before.is_won_by(us) and not search(after).is_won_by(us):
        return Reason(Fault.MISSED_WIN)
    return None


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
