"""A score is a count of past games."""

from collections import Counter
from collections.abc import Mapping
from typing import NamedTuple

from django.db.models import Count

from games.board.variants.base import AnyVariant, Versus
from games.players.models import Ending, Player

RESULTS = (Ending.WON, Ending.DRAWN, Ending.LOST)


class Tally(NamedTuple):
    """From the player's side; between two people at one device, from X's."""

    won: int
    drawn: int
    lost: int

    @classmethod
    def of(cls, counts: Mapping[str, int]) -> "Tally":
        return cls(*(counts.get(ending, 0) for ending in RESULTS))


def against(player: Player, variant: AnyVariant, versus: Versus) -> Tally:
    games = player.games.filter(variant_name=variant.name, versus=versus, practice=False)
    listed = Counter(dict(games.values_list("ending").annotate(Count("id"))))
    return Tally.of(listed + unlisted(player, variant, versus))


def unlisted(player: Player, variant: AnyVariant, versus: Versus) -> Counter[str]:
    counts = player.unlisted_results
    return Counter({each: counts.get(column(variant.name, versus, each), 0) for each in RESULTS})


def column(variant_name: str, versus: str, ending: str) -> str:
    """A key of Player.unlisted_results."""
    return f"{variant_name} {versus} {ending}"
