"""The listed games, as the history's template shows them."""

from collections import Counter
from typing import NamedTuple

from django.http import QueryDict
from django.urls import reverse
from django.utils.formats import get_format
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from games.board import wording
from games.board.cached_parts import Count, drawn_by, score
from games.board.pictures import Thumbnail
from games.board.viewpoint import Versus, Viewpoint
from games.core import notation
from games.core.board import Mark
from games.core.kinds import Kind, choices
from games.core.solver import Result, position_value
from games.history import forms, insights
from games.history.forms import Filter
from games.history.listing import Ending, Listed
from games.local.past_games import KEPT_GAMES
from games.local.play import Play
from games.local.score import Score
from games.local.setup import OPPONENTS
from games.local.visitor import Visitor

MISTAKES = {
    Kind.WIN: gettext_lazy("Missed three in a row"),
    Kind.BLOCK: gettext_lazy("Missed a block"),
    Kind.FORK: gettext_lazy("Missed a fork"),
    Kind.TRAP: gettext_lazy("Missed a trap"),
    Kind.DEFEND: gettext_lazy("Allowed a fork"),
}


@drawn_by("history/history.html#verdict")
class Verdict(NamedTuple):
    versus: Versus
    side: Mark
    ending: Ending
    mistake: Kind | None

    @property
    def result(self) -> str:
        if self.ending is Ending.UNFINISHED:
            # Translators: a game that was not played to its end
            return _("Unfinished")
        winner = {Ending.WON: self.side, Ending.LOST: self.side.other}.get(self.ending)
        return wording.result(winner, None if self.versus is Versus.LOCAL else self.side)

    @property
    def mistake_name(self) -> object:
        return self.mistake and MISTAKES[self.mistake]


class Card(NamedTuple):
    anchor: str
    style: str
    verdict: Verdict
    details: str
    review_url: str
    picture: Thumbnail
    to_continue: str  # the key of an unfinished game


def overview(visitor: Visitor, games: list[Listed], chosen: Filter) -> dict[str, object]:
    """All of the page but the list."""
    play, game = visitor.play, visitor.play.game
    moves = game.moves if play.has_own_move or play.practice else []
    endings, opponents = {each.ending for each in games}, {each.versus for each in games}
    return {
        "summary": insights.summary(games),
        "has_local_games": any(each.past and each.shows_skill for each in games),
        "has_games": bool(games),
        "filters": [
            _links(chosen, "result", _("All results"), [e for e in Ending if e in endings]),
            _links(chosen, "opponent", _("All opponents"), [v for v in Versus if v in opponents]),
        ],
        "steps": [
            (
                move.number,
                wording.list_entry(move),
                Thumbnail(game.truncate(move.number).board, move.square),
            )
            for move in moves
        ],
        "status": wording.status(game.board),
        "scores": _scores(visitor.score, games),
        "kept": KEPT_GAMES,
        # A spreadsheet that writes 1,5 expects semicolons.
        "semicolons": get_format("DECIMAL_SEPARATOR") == ",",
    }


def page_of(play: Play, games: list[Listed], chosen: Filter, data: QueryDict) -> dict[str, object]:
    fitting = chosen.apply(games)
    first, last = forms.pages(data, fitting)
    # Coming back from a review loads the list as far as it has been loaded now.
    so_far = [chosen.query, f"pages={last.number}" if last.has_previous() else ""]
    loaded = f"{reverse('history')}?{'&'.join(filter(None, so_far))}".removesuffix("?")
    reviews = reverse("review", args=["1"]).removesuffix("1/")  # once, as reversing is slow
    shown = list(enumerate(fitting, start=1))[first.start_index() - 1 : last.end_index()]
    return {
        "first_page": first,
        "last_page": last,
        "cards": [_card(game, f"game-{number}", loaded, reviews) for number, game in shown],
        "loaded": loaded,
        "query": chosen.query and f"{chosen.query}&",
        "revision": play.revision,
    }


def _card(listed: Listed, anchor: str, back: str, reviews: str) -> Card:
    side = None if listed.versus is Versus.LOCAL else listed.side
    details = [wording.time_since(listed.played_at)]
    if listed.practice:
        # Translators: a noun: a game that does not count
        details.append(_("Practice"))
    if listed.resigned:
        details.append(
            _("You resigned.") if listed.resigned is side else _("Your friend resigned.")
        )
    moves, viewpoint = (
        notation.write(listed.game),
        Viewpoint(side, listed.versus, listed.resigned, f"{back}#{anchor}"),
    )
    mistake = _mistake(listed) if side and listed.result in (Result.DRAW, Result.LOSS) else None
    return Card(
        anchor=anchor,
        style=listed.ending if side or not listed.result else "neutral",
        verdict=Verdict(listed.versus, listed.side, listed.ending, mistake),
        details=" · ".join(details),
        review_url=moves and f"{reviews}{moves}/?{viewpoint.query}",
        picture=Thumbnail(listed.game.board),
        to_continue=listed.past.key if listed.past and listed.result is None else "",
    )


def _mistake(listed: Listed) -> Kind | None:
    own_from = listed.past.start if listed.past else 0  # practice inherits its first moves
    made = [
        c for c in choices(listed.game, listed.side) if 9 - len(c.board.legal_moves) >= own_from
    ]
    costly = [choice for choice in made if choice.costly]
    if listed.result is Result.DRAW:  # only a win that was let slip cost anything in the end
        costly = [each for each in costly if position_value(each.board).result is Result.WIN]
    return costly[-1].kind if costly else None


def _links(
    chosen: Filter, name: str, everything: str, values: list[Ending] | list[Versus]
) -> list[tuple[str, str, bool]]:
    """A row of filters: each link's text, its query, and whether it is in force."""
    current = getattr(chosen, name)
    if len(values) < 2 and not current:
        return []
    labelled = [(everything, None), *((str(value.label), value) for value in values)]
    return [
        (label, chosen._replace(**{name: value}).query, value is current)  # type: ignore[arg-type]
        for label, value in labelled
    ]


def _scores(local: Score, games: list[Listed]) -> list[tuple[str, list[Count]]]:
    online = Counter(game.result for game in games if game.versus is Versus.ONLINE)
    tallies = {Versus.of(level): tuple(local.tally(level)) for level in OPPONENTS}
    tallies[Versus.ONLINE] = online[Result.WIN], online[Result.DRAW], online[Result.LOSS]
    return [
        (versus.in_full, score(*tally, personal=versus is not Versus.LOCAL))
        for versus, tally in tallies.items()
        if any(tally)
    ]
