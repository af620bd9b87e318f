"""Having a game of Ultimate analysed, without keeping the computer from other players."""

from django.core.cache import cache

from games.core import notation
from games.core.ultimate.analysis import Analysis, assess, conclude
from games.core.ultimate.board import UltimateGame
from games.web.thinking import Places, think

ANALYSES = Places(most=3, share=1)


def of(game: UltimateGame) -> Analysis:
    """Raises BusyError. Each step of a review asks again, so the latest answers are kept."""
    key = f"analysis:{notation.write(game)}"
    analysis: Analysis | None = cache.get(key)
    if analysis is None:
        with ANALYSES.one():
            # One position at a time, so that a move waits for at most one of them.
            analysis = conclude(game, [think(assess, board) for board in game.boards()])
        cache.set(key, analysis, timeout=None)
    return analysis
