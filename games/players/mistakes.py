"""Finding and keeping the positions in which a player went wrong."""

from collections.abc import Iterable
from datetime import datetime

from games.board.variants import variant_of
from games.core import notation
from games.core.board import Mark
from games.core.game import AnyGame, Game
from games.players.models import Mistake, PastGame, Player


def positions(past: PastGame, since: int = 0) -> list[Game]:
    """Before each wrong move of a classic game, the latest first. Practice inherits its start."""
    choices = past.own_side and past.variant.coach.choices(past.game, Mark(past.side))
    lengths = [9 - len(each.board.legal_moves) for each in choices or () if not each.right]
    return [Game(past.game.squares[:n]) for n in reversed(lengths) if n >= max(since, past.start)]


def made(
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


def keep(player: Player, mistakes: Iterable[Mistake]) -> None:
    """Of those in one position, the latest replaces any that is stored."""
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
