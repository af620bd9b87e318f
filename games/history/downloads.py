"""The CSV of a player's games, and the links to it. Both say which games it has."""

import csv
from itertools import chain
from operator import attrgetter
from typing import NamedTuple

from django.db.models import Count
from django.http import HttpResponse, QueryDict
from django.urls import reverse
from django.utils import timezone
from django.utils.formats import get_format
from django.utils.http import content_disposition_header
from django.utils.text import slugify

from games.board.variants import CLASSIC, VARIANTS, AnyVariant
from games.history.filters import Filter
from games.history.totals import Totals
from games.local.play import Play
from games.players.models import PastGameQuerySet, Player

COLUMNS = ("played_at", "moves", "opponent", "side", "result", "practice", "resigned")
FIELDS = ("played_at", "moves", "versus", "side", "ending", "practice", "resigned")


class Download(NamedTuple):
    chosen: Filter  # of one variant
    games: int
    total: int  # of that variant
    with_running: bool = False

    @property
    def url(self) -> str:
        variant = None if self.chosen.variant is CLASSIC else self.chosen.variant
        query = QueryDict(self.chosen._replace(variant=variant).query, mutable=True)
        if self.with_running:
            query["running"] = "1"
        if get_format("DECIMAL_SEPARATOR") == ",":  # a spreadsheet that writes 1,5 expects these
            query["separator"] = "semicolon"
        return reverse("export_games", query=query)


def as_filtered(player: Player, totals: Totals, chosen: Filter) -> list[Download]:
    """A download for each game, of what the filters let through."""
    is_filtered = chosen.result or chosen.opponent
    fitting = _counts(chosen.apply(player.games.all())) if is_filtered else totals.games
    return [
        Download(chosen._replace(variant=variant), games, totals.games[variant.name])
        for variant in VARIANTS
        if (games := fitting.get(variant.name)) and chosen.variant in (None, variant)
    ]


def of_every_game(player: Player) -> list[Download]:
    """Downloads of all that clearing or deleting would take, with the games on the board."""
    past = _counts(player.games.all())
    return [
        Download(Filter(variant=variant), games, games, with_running=True)
        for variant in VARIANTS
        if (games := past.get(variant.name, 0) + Play.of(player, variant).is_running)
    ]


def as_csv(player: Player, chosen: Filter, with_running: bool, separator: str) -> HttpResponse:
    variant = chosen.variant or CLASSIC
    chosen = chosen._replace(variant=variant)
    name = slugify(f"tic-tac-toe {chosen.label}", allow_unicode=True)
    response = HttpResponse(content_type="text/csv; charset=utf-8")
    response["Content-Disposition"] = content_disposition_header(True, f"{name}.csv") or ""
    play = Play.of(player, variant)
    running = [attrgetter(*FIELDS)(play.as_past())] if with_running and play.is_running else []
    games = chain(running, chosen.apply(player.games.all()).values_list(*FIELDS).iterator())
    rows = csv.writer(response, delimiter=separator)
    rows.writerow(COLUMNS)
    for played_at, moves, *words, practice, resigned in games:
        flags = ("true" if flag else "false" for flag in (practice, resigned))
        time = timezone.localtime(played_at).isoformat(timespec="seconds")
        rows.writerow([time, _written(moves, variant), *words, *flags])
    return response


def _counts(games: PastGameQuerySet) -> dict[str, int]:
    return dict(games.order_by().values_list("variant_name").annotate(Count("id")))


def _written(moves: str, variant: AnyVariant) -> str:
    """The moves for a cell. Ultimate's are spaced, as a spreadsheet would round one long number."""
    if variant is CLASSIC:
        return moves
    return " ".join(moves[start : start + 2] for start in range(0, len(moves), 2))
