"""Finding and keeping the positions in which a player went wrong against the computer."""

from collections.abc import Iterable
from datetime import datetime

from games.core import notation
from games.core.board import Mark
from games.core.game import Game
from games.core.symmetry import shape
from games.players.models import Mistake, PastGame, Player


def positions(past: PastGame, since: int = 0) -> list[Game]:
    """Before each wrong move, the latest first. Practice's first moves are not the player's."""
    choices = past.own_side and past.variant.coach.choices(past.game, Mark(past.side))
    lengths = [9 - len(each.board.legal_moves) for each in choices or () if not each.right]
    return [Game(past.game.squares[:n]) for n in reversed(lengths) if n >= max(since, past.start)]


def made(position: Game, at: datetime, *, is_due: bool = False) -> Mistake:
    moves = notation.write(position)
    return Mistake(shape=shape(position.board), moves=moves, made_at=at, is_due=is_due)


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
        update_fields=["moves", "made_at", "is_due"],
    )


def mark_practised(player: Player, position: Game) -> None:
    player.mistakes.filter(shape=shape(position.board)).update(is_due=False)
