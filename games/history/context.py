"""History's page around the list and the progress: the scores, the filters and the tools."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple, TypedDict

from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from games.board import wording
from games.board.variants import VARIANTS, AnyVariant, Component, Versus
from games.core import notation
from games.history import downloads
from games.history.filters import Filter, Order
from games.history.totals import Friend, Totals
from games.local.play import Play
from games.players.models import Ending, Player
from games.players.records import Tally

GAMES_WORTH_A_KEY = 10

Tallies = dict[Versus | Friend, Tally]


class ScoreRow(NamedTuple):
    tally: Tally
    is_between_two: bool  # at one device, so the wins and losses are X's and O's wins
    label: object = ""
    query: str = ""  # that lists its games
    is_chosen: bool = False


class Menu(NamedTuple):
    """One filter: what is in force, and each link's text, its query and whether it is that."""

    name: str
    label: str
    links: list[tuple[str, str, bool]]


class OverviewContext(TypedDict):
    tabs: Menu
    filters: list[Menu]
    has_games: bool
    play_url: str
    suggests_a_key: bool
    total: ScoreRow | None
    scores: list[tuple[AnyVariant, list[ScoreRow]]]
    running: list[tuple[AnyVariant, list[tuple[str, str, Component]]]]  # the games on the board
    downloads: list[downloads.Download]
    can_clear: bool


def overview_context(player: Player, totals: Totals, chosen: Filter) -> OverviewContext:
    variants = [variant for variant in VARIANTS if chosen.variant in (None, variant)]
    tallies = {variant: totals.tallies(variant) for variant in variants}
    games = sum(totals.games[variant.name] for variant in variants)
    menus = [
        _menu(chosen, "opponent", _("All opponents"), totals.opponents(chosen.variant)),
        _menu(chosen, "result", _("All results"), totals.endings(chosen.variant)),
    ]
    order = _menu(chosen, "order", pgettext("games first", "Newest"), list(Order))
    plays = [Play.of(player, variant) for variant in VARIANTS]
    return OverviewContext(
        tabs=_menu(chosen, "variant", pgettext("kinds of game", "All"), VARIANTS),
        # A menu with one value besides "all" has nothing to choose.
        filters=[menu for menu in menus if len(menu.links) > 2 or getattr(chosen, menu.name)]
        + [order] * (games > 1),
        has_games=bool(games),
        play_url=variants[0].play_url,
        suggests_a_key=totals.games.total() >= GAMES_WORTH_A_KEY and _has_one_way_in(player),
        total=_total(tallies.values(), chosen),
        scores=[
            (variant, _scores(variant, each, chosen)) for variant, each in tallies.items() if each
        ],
        running=[
            (play.variant, _steps(play))
            for play in plays
            if play.variant in variants and (play.has_own_move or play.practice)
        ],
        downloads=downloads.as_filtered(player, totals, chosen),
        can_clear=any([totals.games, player.unlisted_results, *(p.has_own_move for p in plays)]),
    )


def _has_one_way_in(player: Player) -> bool:
    return player.devices.filter(player__keys=None).count() == 1


def _steps(play: Play) -> list[tuple[str, str, Component]]:
    """The game on the board, move by move: a link, its text and its picture."""
    variant, game, url = play.variant, play.game, play.variant.play_url
    return [
        (
            f"{url}?moves={notation.write(game, move.number)}&step={move.number}",
            wording.list_entry(move),
            variant.grid.thumbnail(board, move.square),
        )
        for move, board in zip(game.moves, list(game.boards())[1:], strict=True)
    ]


def _menu(
    chosen: Filter,
    name: str,
    everything: str,
    values: Sequence[Ending | Versus | Friend | AnyVariant | Order],
) -> Menu:
    current = getattr(chosen, name)
    labelled = [(everything, None), *((str(value.label), value) for value in values)]
    links = [
        (label, chosen._replace(**{name: value}).query, value == current)  # type: ignore[arg-type]
        for label, value in labelled
    ]
    return Menu(name, str(current.label) if current else everything, links)


def _scores(variant: AnyVariant, tallies: Tallies, chosen: Filter) -> list[ScoreRow]:
    return [
        ScoreRow(
            tally,
            opponent is Versus.LOCAL,
            opponent.label,
            Filter(opponent=opponent, variant=variant).query,
            opponent == chosen.opponent,
        )
        for opponent, tally in tallies.items()
    ]


def _total(tallies: Iterable[Tallies], chosen: Filter) -> ScoreRow | None:
    """The score against the opponent chosen, or against all.

    Between two at one device nobody is "you", so those games count only where there is no other.
    """
    own, between_two = list[Tally](), list[Tally]()
    for opponent, tally in (item for each in tallies for item in each.items()):
        kind = Versus.ONLINE if isinstance(opponent, Friend) else opponent
        if chosen.opponent in (None, opponent, kind):
            (between_two if kind is Versus.LOCAL else own).append(tally)
    if not (own or between_two):
        return None
    return ScoreRow(
        Tally(*map(sum, zip(*(own or between_two), strict=True))), is_between_two=not own
    )
