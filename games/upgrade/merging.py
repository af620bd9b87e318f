"""Linking two devices that had copied each other's games, when those were kept in cookies.

Both may hold the same game and the same results. A finished game has the same key on both, so
devices/merging.py drops its double as it does any. This module sees to unfinished games and scores.
"""

from collections import Counter, defaultdict
from collections.abc import Sequence

from games.board.variants import VARIANTS, AnyVariant
from games.players.models import Ending, PastGame, Player
from games.upgrade.models import LegacyScore


def delete_superseded_games(player: Player, variant: AnyVariant, on_a_board: set[str]) -> None:
    """Delete an unfinished game if another has its tag and begins with the same moves."""
    if not player.legacy_scores.exists():  # nothing was imported, so spare reading every game
        return
    imported = player.games.filter(variant_name=variant.name, legacy_tag__isnull=False)
    copies = defaultdict[tuple[object, ...], list[PastGame]](list)
    for past in sorted(imported, key=lambda past: (len(past.moves), past.key in on_a_board)):
        copies[past.legacy_tag, past.versus, past.side, past.practice].append(past)
    overtaken = [
        past.id
        for games in copies.values()
        for place, past in enumerate(games, start=1)
        if past.ending == Ending.UNFINISHED
        and any(further.moves.startswith(past.moves) for further in games[place:])
    ]
    player.games.filter(id__in=overtaken).delete()


def unlisted_results(player: Player) -> dict[str, int]:
    """What the cookies' scores count beyond the games that they listed."""
    by_variant = (player.legacy_scores.filter(variant_name=each.name) for each in VARIANTS)
    return dict(sum((_unlisted(list(scores)) for scores in by_variant), Counter()))


def _unlisted(scores: Sequence[LegacyScore]) -> Counter[str]:
    """Add up one game's scores. Of two copies of a browser's share, the larger is right."""
    horizon = max((score.horizon for score in scores), default=0)
    listed = {key: game for score in scores for key, game in score.listed.items()}
    shares = defaultdict[str, Counter[str]](Counter)
    # Results without an id may overlap in any way, so only the largest count of them is certain.
    older = Counter(column for column, without_id in listed.values() if without_id)
    for score in scores:
        folded = Counter[str](score.older)
        for browser_id, share in score.shares.items():
            if int(browser_id) <= horizon:
                folded += Counter(share)
            else:
                shares[browser_id] |= Counter(share)
        older |= folded
    return sum(shares.values(), older) - Counter(column for column, _ in listed.values())
