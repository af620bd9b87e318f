"""The list of past games, as the history's template shows it."""

from collections.abc import Mapping
from datetime import datetime
from typing import NamedTuple

from django.http import QueryDict
from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import pgettext_lazy

from games.board import coach, wording
from games.board.classic import CLASSIC
from games.board.names import Names
from games.board.variant import AnyVariant, Part
from games.board.viewpoint import Versus, Viewpoint
from games.core.board import Mark
from games.history import forms
from games.history.forms import Filter
from games.history.totals import Friend
from games.local.play import Play
from games.players.models import Ending, PastGame, Player

RESULTS = {
    Ending.WON: pgettext_lazy("one game", "Won"),
    Ending.DRAWN: pgettext_lazy("one game", "Draw"),
    Ending.LOST: pgettext_lazy("one game", "Lost"),
    Ending.UNFINISHED: pgettext_lazy("one game", "Unfinished"),
}


class Card(NamedTuple):
    anchor: str
    ending: Ending | None  # None if one of two players at this device won
    result: object
    cause: str
    versus: object
    played_at: datetime
    age: str
    not_counted: str
    review_url: str
    picture: Part
    to_continue: str  # the key of an unfinished game
    play_url: str
    revision: str  # of the game that Continue would put aside


def page_of(
    player: Player, friends: Mapping[str, Friend], chosen: Filter, data: QueryDict
) -> dict[str, object]:
    fitting = chosen.apply(player.games.all())
    first, last = forms.pages(data, fitting)
    # Coming back from a review loads the list as far as it has been loaded now.
    so_far = QueryDict(chosen.query, mutable=True)
    if last.has_previous():
        so_far["pages"] = str(last.number)
    loaded = reverse("history", query=so_far)
    skipped = (first.number - 1) * forms.PAGE_SIZE
    shown = enumerate(fitting[skipped : last.end_index()], start=skipped + 1)
    return {
        "first_page": first,
        "last_page": last,
        "cards": [
            _card(player, past, friends.get(past.friend), f"game-{number}", loaded)
            for number, past in shown
        ],
        "loaded": loaded,
        "query": chosen.query and f"{chosen.query}&",
        "oldest_first": chosen.order,
    }


def titled(variant: AnyVariant, text: str) -> str:
    """What names no variant is about the classic game."""
    return text if variant is CLASSIC else f"{text} · {variant.label}"


def against(friend: Friend | None) -> str:
    """Nothing if there is neither a name nor a number to know them by."""
    if friend and (friend.name or friend.number > 1):
        return _("vs %(name)s") % {"name": friend.label}
    return ""


def _card(player: Player, past: PastGame, friend: Friend | None, anchor: str, back: str) -> Card:
    variant, game = past.variant, past.game
    versus, ending = Versus(past.versus), Ending(past.ending)
    resigned = Mark(past.resigned) if past.resigned else None
    viewpoint = Viewpoint(past.own_side, versus, resigned, f"{back}#{anchor}")
    winner = None if past.own_side else {Ending.WON: Mark.X, Ending.LOST: Mark.O}.get(ending)
    waits = ending is Ending.UNFINISHED
    return Card(
        anchor=anchor,
        ending=None if winner else ending,
        result=_("%(mark)s won") % {"mark": winner} if winner else RESULTS[ending],
        cause=_cause(past),
        versus=titled(variant, against(friend) or str(versus.label)),
        played_at=past.played_at,
        age=wording.time_since(past.played_at.timestamp()),
        not_counted=_not_counted(past),
        review_url=variant.review_url(game, viewpoint) if game.squares else "",
        picture=variant.grid.thumbnail(game.board),
        to_continue=past.key if waits else "",
        play_url=variant.play_url,
        revision=Play.of(player, variant).revision if waits else "",
    )


def _cause(past: PastGame) -> str:
    if past.resigned:
        names = Names(past.friend_name, past.friend_name)  # the player's own side is "you"
        return coach.resignation(Mark(past.resigned), past.own_side, names)
    if past.own_side and past.ending in (Ending.DRAWN, Ending.LOST):
        return past.variant.coach.ending(past.game, past.own_side, past.start).mistake
    return ""


def _not_counted(past: PastGame) -> str:
    if past.practice:
        return _("Practice, not scored")
    could_be_rated = past.own_side and past.ending != Ending.UNFINISHED and past.variant is CLASSIC
    if past.rated or not could_be_rated:
        return ""
    return _("With help, not rated") if past.assisted else _("Not rated")
