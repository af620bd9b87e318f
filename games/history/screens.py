"""All of the history's page but the list: the scores, the filters and the running games."""

from collections.abc import Sequence
from typing import NamedTuple

from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from games.board import wording
from games.board.classic import CLASSIC
from games.board.variant import AnyVariant, Part
from games.board.variants import VARIANTS
from games.board.viewpoint import Versus
from games.core import notation
from games.core.board import Mark
from games.history import downloads, insights
from games.history.cards import against, titled
from games.history.forms import Filter, Order
from games.history.totals import Friend, Totals
from games.local.play import Play
from games.players.models import Ending, Player
from games.players.scores import Tally

GAMES_WORTH_A_KEY = 10


class Count(NamedTuple):
    """One figure of a score."""

    kind: str
    games: int


class Menu(NamedTuple):
    """One filter: what is in force, and each link's text, its query and whether it is that."""

    label: str
    links: list[tuple[str, str, bool]]


def overview(player: Player, totals: Totals, chosen: Filter) -> dict[str, object]:
    tallies, variants = totals.tallies(), totals.variants
    menus = [
        _menu(chosen, "variant", pgettext("kinds of game", "Both games"), variants),
        _menu(chosen, "result", _("All results"), totals.endings),
        _menu(chosen, "opponent", _("All opponents"), totals.opponents),
    ]
    return {
        "summary": insights.summary(player),
        "suggests_a_key": totals.games.total() >= GAMES_WORTH_A_KEY and _has_one_way_in(player),
        "has_games": bool(variants),
        "has_skills": CLASSIC in variants,
        "filters": [menu for menu in menus if menu],
        "reordered": chosen._replace(order=None if chosen.order else Order.OLDEST).query,
        "running": [
            (titled(variant, _("This game")), steps)
            for variant in VARIANTS
            if (steps := _steps(Play.of(player, variant)))
        ],
        "total": _total(tallies, chosen) if tallies else [],
        "scores": [
            (titled(variant, _title(opponent)), _score(tally, personal=opponent != Versus.LOCAL))
            for (variant, opponent), tally in tallies.items()
        ],
        "downloads": downloads.as_filtered(player, totals, chosen),
    }


def _has_one_way_in(player: Player) -> bool:
    return player.devices.filter(player__keys=None).count() == 1


def _title(opponent: Versus | Friend) -> str:
    if isinstance(opponent, Friend):
        return against(opponent) or Versus.ONLINE.in_full
    return opponent.in_full


def _steps(play: Play) -> list[tuple[str, str, Part]]:
    """The game on the board, move by move: a link, its text and its picture."""
    if not (play.has_own_move or play.practice):
        return []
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
    values: Sequence[Ending | Versus | Friend | AnyVariant],
) -> Menu | None:
    """None if there is nothing to choose."""
    current = getattr(chosen, name)
    labelled = [(everything, None), *((str(value.label), value) for value in values)]
    links = [
        (label, chosen._replace(**{name: value}).query, value == current)  # type: ignore[arg-type]
        for label, value in labelled
    ]
    if len(values) < 2 and not current:
        return None
    return Menu(str(current.label) if current else everything, links)


def _score(tally: Tally, *, personal: bool) -> list[Count]:
    """Wins and losses are the player's if personal, else they are X's and O's wins."""
    first, last = ("won", "lost") if personal else (Mark.X, Mark.O)
    return [Count(first, tally.won), Count("drawn", tally.drawn), Count(last, tally.lost)]


def _total(tallies: dict[tuple[AnyVariant, Versus | Friend], Tally], chosen: Filter) -> list[Count]:
    """Of the game and the opponent chosen. Between two players nobody is "you", so those are
    added up only where there is nothing else."""
    own, between_two = list[Tally](), list[Tally]()
    for (variant, opponent), tally in tallies.items():
        kind = Versus.ONLINE if isinstance(opponent, Friend) else opponent
        if chosen.variant in (None, variant) and chosen.opponent in (None, opponent, kind):
            (between_two if kind is Versus.LOCAL else own).append(tally)
    total = Tally(*map(sum, zip(Tally(0, 0, 0), *(own or between_two), strict=True)))
    return _score(total, personal=bool(own) or not (between_two or chosen.opponent is Versus.LOCAL))
