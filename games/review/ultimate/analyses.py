"""Having a game or a position analysed. A request does what it has time for, and stores that."""

from collections.abc import Callable
from typing import NamedTuple, TypeVar

from games.assessments.store import StoringAssessor
from games.core.board import Mark
from games.core.ultimate import options
from games.core.ultimate.analysis import DEEP, QUICK, Assessor
from games.core.ultimate.board import UltimateBoard, UltimateGame
from games.core.ultimate.options import Options, weigh
from games.core.ultimate.review import Review, review
from games.web.htmx import HtmxRequest
from games.web.thinking import BusyError, NotYetError, Stint

SECONDS_FOR_A_PAGE = 6  # enough for most games, so that a browser without scripts asks only once
SECONDS_FOR_A_FRAGMENT = 1
SECOND_LOOKS = 0.3  # the share of a game's positions that usually gets one

Found = TypeVar("Found")


class Unfinished(NamedTuple):
    is_running: bool = False  # or it has not been asked for, or was refused
    percent: int = 0
    ahead: int = 0  # other analyses from the same network
    refusal: str = ""


def of_game(request: HtmxRequest, game: UltimateGame, resigned: Mark | None) -> Review | Unfinished:
    winner = game.board.outcome and game.board.outcome.winner
    loser = winner.other if winner else resigned
    work = (game.length + 1) * (QUICK + SECOND_LOOKS * DEEP)
    return _attempt(request, lambda assessor: review(game, loser, assessor), work)


def of_position(request: HtmxRequest, board: UltimateBoard) -> Options | Unfinished:
    return _attempt(request, lambda assessor: weigh(board, assessor), DEEP + options.POSITIONS)


def _attempt(
    request: HtmxRequest, analyse: Callable[[Assessor], Found], expected_work: float
) -> Found | Unfinished:
    seconds = SECONDS_FOR_A_FRAGMENT if request.htmx else SECONDS_FOR_A_PAGE
    with Stint(request.path, seconds) as stint:
        assessor = StoringAssessor(stint.think)
        try:
            return analyse(assessor)
        except NotYetError:
            percent = min(95, round(100 * assessor.work_done / expected_work))
            return Unfinished(is_running=True, percent=percent, ahead=stint.ahead)
        except BusyError as refusal:
            return Unfinished(refusal=str(refusal))
