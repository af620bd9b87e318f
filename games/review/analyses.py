"""Having a game of Ultimate analysed, without keeping the computer from other players."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager

from django.core.cache import cache

from games.core import notation
from games.core.ultimate.analysis import Analysis, assess, conclude
from games.core.ultimate.board import UltimateGame
from games.web.thinking import BusyError, think

MOST_AT_ONCE = 3

_being_served: set[str] = set()  # networks
_lock = threading.Lock()


def of(game: UltimateGame, network: str) -> Analysis:
    """Raises BusyError. Each step of a review asks again, so the latest answers are kept."""
    key = f"analysis:{notation.write(game)}"
    analysis: Analysis | None = cache.get(key)
    if analysis is None:
        with _a_turn(network):
            # One position at a time, so that a move waits for at most one of them.
            analysis = conclude(game, [think(assess, board) for board in game.boards()])
        cache.set(key, analysis, timeout=None)
    return analysis


@contextmanager
def _a_turn(network: str) -> Iterator[None]:
    """A network has one analysis at a time."""
    with _lock:
        if network in _being_served or len(_being_served) >= MOST_AT_ONCE:
            raise BusyError
        _being_served.add(network)
    try:
        yield
    finally:
        _being_served.remove(network)
