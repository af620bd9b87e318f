from collections import Counter

import pytest

from games.core import notation, rules_of_thumb
from games.core.kinds import Kind
from tests.core import reference
from tests.core.reference import forks_at, play, wins_at


def by_the_words(kind, cells):
    """Each rule as the lesson words it."""
    me, free = reference.mover(cells), reference.empty(cells)
    they = reference.other(me)
    blocked = {s: play(cells, s, min(w)) for s in free if (w := wins_at(play(cells, s), me))}
    if kind == "defend":
        early = {5} if 5 in free else {1, 3, 7, 9} & set(free)
        no_fork = {s for s in free if not forks_at(play(cells, s), they)}
        forcing = {s for s, after in blocked.items() if len(wins_at(after, they)) < 2}
        return early if len(free) >= 7 else no_fork or forcing
    return {
        s
        for s, after in blocked.items()
        if any(not wins_at(play(after, fork), they) for fork in forks_at(after, me))
    }


def obeying(kind, cells):
    me = reference.mover(cells)
    simple = {"win": wins_at(cells, me), "block": wins_at(cells, reference.other(me))}
    simple["fork"] = forks_at(cells, me)
    return simple[kind] if kind in simple else by_the_words(kind, cells)


@pytest.fixture(scope="module")
def positions():
    found = ((board, reference.text(board)) for board in reference.all_positions())
    return [(b, cells, k) for b, cells in found if b.legal_moves and (k := reference.kind(cells))]


def test_each_function_is_its_rule_and_always_leaves_a_square(positions):
    for board, cells, kind in positions:
        assert rules_of_thumb.allowed(Kind(kind), board) == obeying(kind, cells) != set()


def test_whoever_obeys_is_right_but_in_two_positions_which_are_exceptions(positions):
    shapes, exceptions = set(), set()
    for board, cells, kind in positions:
        can_go_wrong = not obeying(kind, cells) <= reference.right(cells)
        assert rules_of_thumb.is_exception(Kind(kind), board) == can_go_wrong
        shapes.add((kind, reference.shape(cells)))
        exceptions |= {reference.shape(cells)} if can_go_wrong else set()
    assert exceptions == {reference.shape(play("." * 9, *game)) for game in [(1, 6, 8), (2, 4, 6)]}
    counts = Counter(kind for kind, _ in shapes)
    assert counts == {"win": 321, "block": 117, "fork": 26, "trap": 10, "defend": 32}


def test_after_159_the_rule_forbids_a_corner():
    assert rules_of_thumb.allowed(Kind.DEFEND, notation.parse("159").board) == {2, 4, 6, 8}
