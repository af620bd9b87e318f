"""The computer's levels that a player has mastered, and the one to try next."""

from typing import NamedTuple

from games.board.variants.base import AnyVariant, Versus
from games.core.board import Mark
from games.history.totals import Totals
from games.players.models import Ending


class Ladder(NamedTuple):
    levels: list[tuple[Versus, bool]]  # each with whether it is beaten
    next: Versus | None  # above the highest that is
    to_draw: list[Mark]  # the sides on which a draw is still needed, if the next cannot be beaten


def ladder(totals: Totals, variant: AnyVariant) -> Ladder:
    results, levels = totals.unaided_results(variant), [Versus(each) for each in variant.levels]
    perfect = None if variant.is_estimated else levels[-1]
    to_draw = [side for side in Mark if (perfect, Ending.DRAWN, side) not in results]
    beaten = {versus for versus, ending, side in results if ending == Ending.WON}
    if perfect and not to_draw:
        beaten.add(perfect)
    highest = max((rank for rank, level in enumerate(levels) if level in beaten), default=-1)
    following = next(iter(levels[highest + 1 :]), None)
    return Ladder(
        [(level, level in beaten) for level in levels],
        following,
        to_draw if following and following is perfect else [],
    )
