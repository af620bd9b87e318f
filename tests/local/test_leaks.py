"""Playing leaves nothing behind in memory, but in caches that have a limit."""

import gc
import sys
from functools import _lru_cache_wrapper as CachedFunction  # noqa: N812
from random import Random

import pytest
from django.core.cache import cache

from games.board.variants import ULTIMATE
from games.core.ultimate.opponent import choose_move
from tests.support import soak

# These have no limit of their own, but a key for each small board at most.
TABLES = {"games.core.ultimate.board", "games.core.ultimate.estimate"}
MOVES = soak.count(40, 100)


def blocks_in_use():
    cache.clear()
    gc.unfreeze()  # or the caches would be hidden from gc.get_objects()
    # Picked out first, as the loop's variable keeps its last object alive, which may be a page.
    for each in [each for each in gc.get_objects() if type(each) is CachedFunction]:
        if each.cache_info().maxsize or each.__module__ in TABLES:
            each.cache_clear()
    sys._clear_type_cache()
    gc.collect()
    return sys.getallocatedblocks()


def play(visitor, rng):
    page = visitor.open("/ultimate/").choose(difficulty="medium")
    for _ in range(MOVES):
        if not page.playable:
            visitor.open("/history/").follow("a[href*='/review/']")
            page = page.press("New game")
        page = page.play([rng.choice(page.playable)])


@pytest.mark.slow
@pytest.mark.soak
@pytest.mark.parametrize("is_planted", [False, True], ids=["none", "a planted one is found"])
def test_no_move_leaks(visitor, monkeypatch, is_planted):
    kept = []

    def choose(board, *arguments):
        if is_planted:
            kept.append(board)
        return choose_move(board, *arguments)

    monkeypatch.setitem(vars(ULTIMATE), "choose_move", choose)
    rng, counts = Random(1), []
    for _ in range(3):
        play(visitor, rng)
        counts.append(blocks_in_use())
    growth = min(counts[1] - counts[0], counts[2] - counts[1])  # a leak grows in every round
    assert (growth > MOVES / 2) == is_planted, counts
