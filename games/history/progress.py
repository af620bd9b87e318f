"""Whether a player is getting better, from their rated games: trend, advice and ladder."""

from collections import Counter
from functools import lru_cache
from typing import NamedTuple

from games.board.variants import VARIANTS, VARIANTS_BY_NAME
from games.board.variants.base import AnyVariant, Versus
from games.board.variants.classic import CLASSIC
from games.board.variants.ultimate import ULTIMATE
from games.core import kinds, notation
from games.core.board import Mark
from games.history import advice, trend
from games.history.forms import Filter
from games.history.ladder import ladder
from games.history.totals import Friend, Totals, title
from games.local.play import Play
from games.players.models import Player

LATEST_GAMES = 100
OF_LATE = 20  # games, whose commonest opponent the trend is about at first


class Rated(NamedTuple):
    """A game that counts, with as many columns as that needs."""

    versus: str
    friend: str
    moves: str
    side: str
    accuracy: int | None
    faults: dict[str, str]

    @property
    def choices(self) -> tuple[kinds.Choice, ...]:
        return _choices(self.moves, self.side)

    @property
    def figures(self) -> trend.Figures:
        """A rated game has an accuracy unless it is classic."""
        return (
            [100 * each.right for each in self.choices]
            if self.accuracy is None
            else [self.accuracy]
        )


def context(player: Player, totals: Totals, chosen: Filter) -> dict[str, object]:
    """Of the game chosen, or else the one last played. The skills are always the classic game's."""
    variant = chosen.variant or _last_played(player, totals, chosen)
    classic = [] if chosen.variant is ULTIMATE else _rated(player, CLASSIC, None, LATEST_GAMES)
    choices = [game.choices for game in classic]
    if variant is CLASSIC:
        latest, advised = classic, advice.for_classic(choices)
    else:
        latest = _rated(player, variant, None, LATEST_GAMES)
        advised = advice.for_ultimate([game.faults for game in latest])
    opponent = _opponent(totals, chosen.opponent, variant, latest)
    key = opponent.id if isinstance(opponent, Friend) else opponent
    plotted = [game for game in latest if key in (game.friend, game.versus)][: trend.MOST_GAMES]
    if opponent and len(latest) == LATEST_GAMES and len(plotted) < trend.MOST_GAMES:
        plotted = _rated(player, variant, opponent, trend.MOST_GAMES)  # there may be older ones
    return {
        "variant": variant,
        "opponent": title(opponent) if opponent else "",
        "trend": trend.trend([game.figures for game in reversed(plotted)]) if plotted else None,
        "hints_are_on": not plotted and Play.of(player, variant).hints,
        "advice": advised,
        "ladder": ladder(totals, variant),
        "skills": [] if chosen.variant is ULTIMATE else advice.skills(choices),
        "has_skills": bool(choices),
    }


def _last_played(player: Player, totals: Totals, chosen: Filter) -> AnyVariant:
    """Against the opponent chosen. A game between two at one device shows nobody's progress."""
    if len(totals.games) < len(VARIANTS):
        return VARIANTS_BY_NAME[next(iter(totals.games), CLASSIC.name)]
    games = Filter(opponent=chosen.opponent).apply(player.games.exclude(versus=Versus.LOCAL))
    return VARIANTS_BY_NAME[games.values_list("variant_name", flat=True).first() or CLASSIC.name]


def _rated(
    player: Player, variant: AnyVariant, opponent: Versus | Friend | None, most: int
) -> list[Rated]:
    """The newest first."""
    games = Filter(opponent=opponent, variant=variant).apply(player.games.filter(rated=True))
    return list(map(Rated._make, games.values_list(*Rated._fields)[:most]))


def _opponent(
    totals: Totals, chosen: Versus | Friend | None, variant: AnyVariant, latest: list[Rated]
) -> Versus | Friend | None:
    """One level or one friend, as a figure depends on who is played."""
    if isinstance(chosen, Friend) or (chosen and chosen.difficulty in variant.levels):
        return chosen
    played = Counter(
        totals.friends.get(game.friend) or Versus(game.versus)
        for game in latest[:OF_LATE]
        if chosen is not Versus.ONLINE or game.versus == Versus.ONLINE
    )
    return max(played, key=played.__getitem__, default=None)


@lru_cache(maxsize=4096)
def _choices(moves: str, side: str) -> tuple[kinds.Choice, ...]:
    return kinds.choices(notation.parse(moves), Mark(side))
