"""Whether a player is getting better: the trend, the advice and the ladder of levels."""

from collections import Counter
from functools import lru_cache
from typing import NamedTuple, TypedDict

from games.board.variants import CLASSIC, ULTIMATE, VARIANTS, VARIANTS_BY_NAME, AnyVariant, Versus
from games.core import kinds, notation
from games.core.board import Mark
from games.history import advice, trend
from games.history.filters import Filter
from games.history.totals import Friend, Totals, opponent_title
from games.local.play import Play
from games.players.models import Ending, Player

LATEST_GAMES = 100
# The trend opens on the commonest opponent of so many latest games.
RECENT_OPPONENTS = 20


class Ladder(NamedTuple):
    levels: list[tuple[Versus, bool]]  # each with whether it is beaten
    next: Versus | None  # the level above the highest one beaten
    to_draw: list[Mark]  # the sides on which a draw is still needed, if the next cannot be beaten


class RatedGame(NamedTuple):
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
        """Its accuracy, or for a classic game 100 or 0 for each choice that mattered."""
        if self.accuracy is None:
            return [100 * each.right for each in self.choices]
        return [self.accuracy]


class ProgressContext(TypedDict):
    variant: AnyVariant
    opponent: str  # whom the trend is about
    trend: trend.Trend | None
    hints_are_on: bool
    advice: advice.Advice | None
    ladder: Ladder
    skills: list[advice.Skill]
    has_skills: bool


def progress_context(player: Player, totals: Totals, chosen: Filter) -> ProgressContext:
    """Progress in the game chosen, or else the one last played. Skills are always classic."""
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
    plotted = [game for game in latest if key in (game.friend, game.versus)][: trend.MAX_GAMES]
    if opponent and len(latest) == LATEST_GAMES and len(plotted) < trend.MAX_GAMES:
        plotted = _rated(player, variant, opponent, trend.MAX_GAMES)  # there may be older ones
    return ProgressContext(
        variant=variant,
        opponent=opponent_title(opponent) if opponent else "",
        trend=trend.trend([game.figures for game in reversed(plotted)]) if plotted else None,
        hints_are_on=not plotted and Play.of(player, variant).hints,
        advice=advised,
        ladder=_ladder(totals, variant),
        skills=[] if chosen.variant is ULTIMATE else advice.skills(choices),
        has_skills=bool(choices),
    )


def _last_played(player: Player, totals: Totals, chosen: Filter) -> AnyVariant:
    """The game last played against the opponent chosen, other than between two at one device."""
    if len(totals.games) < len(VARIANTS):
        return VARIANTS_BY_NAME[next(iter(totals.games), CLASSIC.name)]
    games = Filter(opponent=chosen.opponent).apply(player.games.exclude(versus=Versus.LOCAL))
    return VARIANTS_BY_NAME[games.values_list("variant_name", flat=True).first() or CLASSIC.name]


def _rated(
    player: Player, variant: AnyVariant, opponent: Versus | Friend | None, most: int
) -> list[RatedGame]:
    """The latest rated games, the newest first."""
    games = Filter(opponent=opponent, variant=variant).apply(player.games.filter(rated=True))
    return list(map(RatedGame._make, games.values_list(*RatedGame._fields)[:most]))


def _opponent(
    totals: Totals, chosen: Versus | Friend | None, variant: AnyVariant, latest: list[RatedGame]
) -> Versus | Friend | None:
    """Whom the trend is about: one level or one friend, as a figure depends on who is played."""
    if isinstance(chosen, Friend) or (chosen and chosen.difficulty in variant.levels):
        return chosen
    played = Counter(
        totals.friends.get(game.friend) or Versus(game.versus)
        for game in latest[:RECENT_OPPONENTS]
        if chosen is not Versus.ONLINE or game.versus == Versus.ONLINE
    )
    return max(played, key=played.__getitem__, default=None)


@lru_cache(maxsize=4096)
def _choices(moves: str, side: str) -> tuple[kinds.Choice, ...]:
    return kinds.choices(notation.parse(moves), Mark(side))


def _ladder(totals: Totals, variant: AnyVariant) -> Ladder:
    """Which levels the player has beaten without help, and which comes next."""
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
