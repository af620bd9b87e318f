"""What a player's past games add up to: their scores, and the mistakes to practise."""

from collections import Counter
from collections.abc import Iterable, Mapping
from datetime import datetime
from typing import NamedTuple

from django.db.models import Count

from games.board.variants import AnyVariant, Versus, variant_of
from games.core import notation
from games.core.board import Mark
from games.core.game import AnyGame, Game
from games.players.models import Ending, Mistake, PastGame, Player

RESULTS = (Ending.WON, Ending.DRAWN, Ending.LOST)


class Tally(NamedTuple):
    """A score from the player's side; between two people at one device, from X's."""

    won: int
    drawn: int
    lost: int

    @classmethod
    def of(cls, counts: Mapping[str, int]) -> "Tally":
        return cls(*(counts.get(ending, 0) for ending in RESULTS))


def score_against(player: Player, variant: AnyVariant, versus: Versus) -> Tally:
    games = player.games.filter(variant_name=variant.name, versus=versus, practice=False)
    listed = Counter(dict(games.values_list("ending").annotate(Count("id"))))
    return Tally.of(listed + unlisted_score(player, variant, versus))


def unlisted_score(player: Player, variant: AnyVariant, versus: Versus) -> Counter[str]:
    """The results that an old cookie counted, and that have no row."""
    counts = player.unlisted_results
    return Counter({each: counts.get(score_key(variant.name, versus, each), 0) for each in RESULTS})


def score_key(variant_name: str, versus: str, ending: str) -> str:
    """A key of Player.unlisted_results."""
    return f"{variant_name} {versus} {ending}"


def wrong_positions(past: PastGame, since: int = 0) -> list[Game]:
    """The position before each wrong move of a classic game after `since`, the latest first."""
    choices = past.own_side and past.variant.coach.choices(past.game, Mark(past.side))
    lengths = [9 - len(each.board.legal_moves) for each in choices or () if not each.right]
    return [Game(past.game.squares[:n]) for n in reversed(lengths) if n >= max(since, past.start)]


def new_mistake(
    position: AnyGame, at: datetime, *, is_due: bool = False, played: int | None = None
) -> Mistake:
    variant = variant_of(position)
    return Mistake(
        variant_name=variant.name,
        shape=variant.shape(position.board),
        moves=notation.write(position),
        played=played,
        made_at=at,
        is_due=is_due,
    )


def save_mistakes(player: Player, mistakes: Iterable[Mistake]) -> None:
    """Store mistakes. There is one row for each position, and the latest mistake replaces it."""
    latest: dict[str, Mistake] = {}
    for each in sorted(mistakes, key=lambda each: each.made_at, reverse=True):
        each.id, each.player = None, player
        latest.setdefault(each.shape, each)
    Mistake.objects.bulk_create(
        latest.values(),
        update_conflicts=True,
        unique_fields=["player", "shape"],
        update_fields=["moves", "played", "made_at", "is_due"],
    )


def mark_practised(player: Player, position: AnyGame) -> None:
    player.mistakes.filter(shape=variant_of(position).shape(position.board)).update(is_due=False)
