"""How likely each side is to win a small board."""

from functools import cache

from games.core.board import LINES

MASKS = [sum(1 << place - 1 for place in line) for line in LINES]
SKILL = 0.5


@cache
def has_line(marks: int) -> bool:
    return any(marks & mask == mask for mask in MASKS)


@cache
def free_places(mine: int, theirs: int) -> tuple[int, ...]:
    if has_line(mine) or has_line(theirs):
        return ()
    return tuple(place for place in range(9) if not (mine | theirs) >> place & 1)


@cache
def chance(mine: int, theirs: int) -> float:
    free = free_places(mine, theirs)
    if not free:
        return float(has_line(mine))
    ours = [chance(mine | 1 << place, theirs) for place in free]
    others = [chance(mine, theirs | 1 << place) for place in free]
    at_random = (sum(ours) + sum(others)) / len(free)
    return (SKILL * (max(ours) + min(others)) + (1 - SKILL) * at_random) / 2
