"""The listed games, as the history's template shows them."""

from collections import Counter
from typing import NamedTuple

from django.http import QueryDict
from django.urls import reverse
from django.utils.formats import get_format
from django.utils.translation import gettext as _
from django.utils.translation import pgettext_lazy

from games.board import coach, endings, wording
from games.board.pictures import Thumbnail
from games.board.viewpoint import Versus, Viewpoint
from games.core import notation
from games.core.board import Mark
from games.core.solver import Result
from games.history import forms, insights
from games.history.forms import Filter
from games.history.listing import Ending, Listed
from games.local.past_games import KEPT_GAMES
from games.local.play import Play
from games.local.score import Score, Tally
from games.local.setup import OPPONENTS
from games.local.visitor import Visitor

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
    picture: Thumbnail
    to_continue: str  # the key of an unfinished game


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
    play, game = visitor.play, visitor.play.game
    moves = game.moves if play.has_own_move or play.practice else []
    results, opponents = {each.own_ending for each in games}, {each.versus for each in games}
    tallies = _tallies(visitor.score, games)
    return {
        "summary": insights.summary(games),
        "has_games": bool(games),
        "filters": [
            _menu(chosen, "result", _("All results"), [e for e in Ending if e in results]),
            _menu(chosen, "opponent", _("All opponents"), [v for v in Versus if v in opponents]),
        ],
        "steps": [
            (
                f"moves={notation.write(game.truncate(move.number))}&step={move.number}",
                wording.list_entry(move),
                Thumbnail(game.truncate(move.number).board, move.square),
            )
            for move in moves
        ],
        "total": _total(tallies),
        "scores": [
            (versus.in_full, score(*tally, personal=versus is not Versus.LOCAL))
            for versus, tally in tallies.items()
        ],
        "kept": KEPT_GAMES,
        # A spreadsheet that writes 1,5 expects semicolons.
        "semicolons": get_format("DECIMAL_SEPARATOR") == ",",
    }


def page_of(play: Play, games: list[Listed], chosen: Filter, data: QueryDict) -> dict[str, object]:
    fitting = chosen.apply(games)
    first, last = forms.pages(data, fitting)
    # Coming back from a review loads the list as far as it has been loaded now.
    so_far = QueryDict(chosen.query, mutable=True)
    if last.has_previous():
        so_far["pages"] = str(last.number)
    loaded = reverse("history", query=so_far)
    shown = list(enumerate(fitting, start=1))[first.start_index() - 1 : last.end_index()]
    return {
        "first_page": first,
        "last_page": last,
        "cards": [_card(game, f"game-{number}", loaded) for number, game in shown],
        "loaded": loaded,
        "query": chosen.query and f"{chosen.query}&",
        "revision": play.revision,
    }


def _card(listed: Listed, anchor: str, back: str) -> Card:
    side, ending = listed.own_side, listed.own_ending
    moves = notation.write(listed.game)
    viewpoint = Viewpoint(side, listed.versus, listed.resigned, f"{back}#{anchor}")
    winner = listed.side if listed.result is Result.WIN else listed.side.other
    return Card(
        anchor=anchor,
        ending=ending,
        result=RESULTS[ending] if ending else _("%(mark)s won") % {"mark": winner},
        cause=_cause(listed),
        versus=listed.versus.label,
        age=wording.time_since(listed.played_at),
        not_counted=_not_counted(listed),
        review_url=moves and f"{reverse('review', args=[moves])}?{viewpoint.query}",
        picture=Thumbnail(listed.game.board),
        to_continue=listed.past.key if listed.past and listed.result is None else "",
    )


def _cause(listed: Listed) -> str:
    if listed.resigned:
        return coach.resignation(listed.resigned, listed.own_side)
    if listed.own_side and listed.result in (Result.DRAW, Result.LOSS):
        return endings.tell(
            listed.game, listed.side, listed.past.start if listed.past else 0
        ).mistake
    return ""


def _not_counted(listed: Listed) -> str:
    if listed.practice:
        return _("Practice, not scored")
    if listed.shows_skill or listed.result is None or listed.own_side is None:
        return ""
    return _("With help, not rated") if listed.past and listed.past.assisted else _("Not rated")


def _menu(chosen: Filter, name: str, everything: str, values: list[Ending] | list[Versus]) -> Menu:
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


def _tallies(local: Score, games: list[Listed]) -> dict[Versus, Tally]:
    """Against those opponents who have been played."""
    online = Counter(game.result for game in games if game.versus is Versus.ONLINE)
    tallies = {Versus.of(level): local.tally(level) for level in OPPONENTS}
    tallies[Versus.ONLINE] = Tally(online[Result.WIN], online[Result.DRAW], online[Result.LOSS])
    return {versus: tally for versus, tally in tallies.items() if any(tally)}


def _total(tallies: dict[Versus, Tally]) -> list[Count]:
    """The player's own results. Between two players nobody is "you", so those come second."""
    if own := [tally for versus, tally in tallies.items() if versus is not Versus.LOCAL]:
        return score(*map(sum, zip(*own, strict=True)), personal=True)
    return score(*tallies[Versus.LOCAL], personal=False) if tallies else []
