"""The listed games, as the history's template shows them."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from django.http import QueryDict
from django.urls import reverse
from django.utils.formats import get_format
from django.utils.translation import gettext as _
from django.utils.translation import pgettext, pgettext_lazy

from games.board import coach, wording
from games.board.classic import CLASSIC
from games.board.variant import AnyVariant, Part
from games.board.variants import VARIANTS
from games.board.viewpoint import Versus, Viewpoint
from games.core import notation
from games.core.board import Mark
from games.core.solver import Result
from games.history import forms, insights
from games.history.forms import Filter
from games.history.listing import Ending, Listed
from games.local.play import Play
from games.local.score import Tally
from games.local.setup import OPPONENTS
from games.local.table import Table
from games.local.visitor import Visitor

Tallies = dict[tuple[AnyVariant, Versus, str], Tally]  # the last is a friend's name

RESULTS = {
    Ending.WON: pgettext_lazy("one game", "Won"),
    Ending.DRAWN: pgettext_lazy("one game", "Draw"),
    Ending.LOST: pgettext_lazy("one game", "Lost"),
    Ending.UNFINISHED: pgettext_lazy("one game", "Unfinished"),
}


class Card(NamedTuple):
    anchor: str
    ending: Ending | None
    result: object
    cause: str
    versus: object
    age: str
    not_counted: str
    review_url: str
    picture: Part
    to_continue: str  # the key of an unfinished game
    play_url: str
    revision: str  # of the game that Continue would put aside


class Count(NamedTuple):
    """One figure of a score."""

    kind: str
    games: int


class Menu(NamedTuple):
    """One filter: what is in force, and each link's text, its query and whether it is that."""

    label: str
    links: list[tuple[str, str, bool]]


def overview(visitor: Visitor, games: list[Listed], chosen: Filter) -> dict[str, object]:
    """All of the page but the list."""
    results, opponents = {each.own_ending for each in games}, {each.versus for each in games}
    variants = [each for each in VARIANTS if any(game.variant is each for game in games)]
    tables = [visitor.table(each) for each in VARIANTS]
    tallies = {key: tally for table in tables for key, tally in _tallies(table, games).items()}
    return {
        "summary": insights.summary(games),
        "has_games": bool(games),
        "has_skills": any(game.choices is not None for game in games),
        "filters": [
            _menu(chosen, "variant", pgettext("kinds of game", "Both games"), variants),
            _menu(chosen, "result", _("All results"), [e for e in Ending if e in results]),
            _menu(chosen, "opponent", _("All opponents"), [v for v in Versus if v in opponents]),
        ],
        "running": [
            (_titled(table.variant, _("This game")), steps)
            for table in tables
            if (steps := _steps(table.play))
        ],
        "total": _total({key: tallies[key] for key in tallies if chosen.variant in (None, key[0])}),
        "scores": [
            (
                _titled(variant, _against(friend) or versus.in_full),
                score(*tally, personal=versus is not Versus.LOCAL),
            )
            for (variant, versus, friend), tally in tallies.items()
        ],
        "kept": {variant.name: variant.kept_games for variant in VARIANTS},
        "downloads": [
            (_titled(variant, _("Download as CSV")), _csv_url(chosen, variant))
            for variant in variants
            if any(game.variant is variant for game in chosen.apply(games))
        ],
    }


def _titled(variant: AnyVariant, text: str) -> str:
    """What names no variant is about the classic game."""
    return text if variant is CLASSIC else f"{text} · {variant.label}"


def _against(friend: str) -> str:
    return friend and _("vs %(name)s") % {"name": friend}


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


def _csv_url(chosen: Filter, variant: AnyVariant) -> str:
    query = QueryDict(chosen._replace(variant=None if variant is CLASSIC else variant).query, True)
    if get_format("DECIMAL_SEPARATOR") == ",":  # a spreadsheet that writes 1,5 expects semicolons
        query["separator"] = "semicolon"
    return reverse("export_games", query=query)


def page_of(
    visitor: Visitor, games: list[Listed], chosen: Filter, data: QueryDict
) -> dict[str, object]:
    fitting = chosen.apply(games)
    first, last = forms.pages(data, fitting)
    # Coming back from a review loads the list as far as it has been loaded now.
    so_far = QueryDict(chosen.query, mutable=True)
    if last.has_previous():
        so_far["pages"] = str(last.number)
    loaded = reverse("history", query=so_far)
    shown = list(enumerate(fitting, start=1))[first.start_index() - 1 : last.end_index()]
    revisions = {variant: table.play.revision for variant, table in visitor.tables.items()}
    return {
        "first_page": first,
        "last_page": last,
        "cards": [
            _card(game, f"game-{number}", loaded, revisions.get(game.variant, ""))
            for number, game in shown
        ],
        "loaded": loaded,
        "query": chosen.query and f"{chosen.query}&",
    }


def _card(listed: Listed, anchor: str, back: str, revision: str = "") -> Card:
    side, ending = listed.own_side, listed.own_ending
    variant, game = listed.variant, listed.game
    viewpoint = Viewpoint(side, listed.versus, listed.resigned, f"{back}#{anchor}")
    winner = listed.side if listed.result is Result.WIN else listed.side.other
    return Card(
        anchor=anchor,
        ending=ending,
        result=RESULTS[ending] if ending else _("%(mark)s won") % {"mark": winner},
        cause=_cause(listed),
        versus=_titled(variant, _against(listed.friend) or str(listed.versus.label)),
        age=wording.time_since(listed.played_at),
        not_counted=_not_counted(listed),
        review_url=f"{variant.review_url(game)}?{viewpoint.query}" if game.squares else "",
        picture=variant.grid.thumbnail(game.board),
        to_continue=listed.past.key if listed.past and listed.result is None else "",
        play_url=variant.play_url,
        revision=revision,
    )


def _cause(listed: Listed) -> str:
    if listed.resigned:
        return coach.resignation(listed.resigned, listed.own_side, listed.names)
    if listed.own_side and listed.result in (Result.DRAW, Result.LOSS):
        start = listed.past.start if listed.past else 0
        return listed.variant.coach.ending(listed.game, listed.side, start).mistake
    return ""


def _not_counted(listed: Listed) -> str:
    if listed.practice:
        return _("Practice, not scored")
    if listed.shows_skill or None in (listed.result, listed.own_side, listed.choices):
        return ""
    return _("With help, not rated") if listed.past and listed.past.assisted else _("Not rated")


def _menu(
    chosen: Filter, name: str, everything: str, values: Sequence[Ending | Versus | AnyVariant]
) -> Menu:
    current = getattr(chosen, name)
    labelled = [(everything, None), *((str(value.label), value) for value in values)]
    links = [
        (label, chosen._replace(**{name: value}).query, value is current)  # type: ignore[arg-type]
        for label, value in labelled
    ]
    has_choice = len(values) > 1 or current
    return Menu(str(current.label) if current else everything, links if has_choice else [])


def score(won: int, drawn: int, lost: int, *, personal: bool) -> list[Count]:
    """Wins and losses are the player's if personal, else they are X's and O's wins."""
    first, last = ("won", "lost") if personal else (Mark.X, Mark.O)
    return [Count(first, won), Count("drawn", drawn), Count(last, lost)]


def _tallies(table: Table, games: list[Listed]) -> Tallies:
    """Against those opponents who have been played."""
    variant = table.variant
    tallies = {(variant, Versus.of(level), ""): table.score.tally(level) for level in OPPONENTS}
    online = Counter(
        (game.friend, game.result)
        for game in games
        if game.variant is variant and game.versus is Versus.ONLINE
    )
    for friend, _result in online:
        counts = (online[friend, result] for result in (Result.WIN, Result.DRAW, Result.LOSS))
        tallies[variant, Versus.ONLINE, friend] = Tally(*counts)
    return {key: tally for key, tally in tallies.items() if any(tally)}


def _total(tallies: Tallies) -> list[Count]:
    """The player's own results. Between two players nobody is "you", so those come second."""
    own = [tally for key, tally in tallies.items() if key[1] is not Versus.LOCAL]
    sums = map(sum, zip(*(own or tallies.values()), strict=True))
    return score(*sums, personal=bool(own)) if tallies else []
