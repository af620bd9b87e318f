"""The list of past games, as the history's template shows it."""

from collections.abc import Mapping
from typing import NamedTuple, TypedDict

from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import pgettext_lazy

from games.board import explanations
from games.board.variants import AnyVariant, Component, Versus
from games.board.wording import Names
from games.core.board import Mark
from games.history.advice import FAULT_CATEGORIES
from games.history.filters import PAGE_SIZE, Cursor, Filter, Pages
from games.history.totals import Friend, opponent_title
from games.local.play import Play
from games.players.models import Ending, PastGame, Player
from games.web.http import query_string
from games.web.i18n import format_recent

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
    cause: object
    details: str
    variant: AnyVariant
    time: str  # for programs
    date: str
    not_counted: str
    review_url: str
    picture: Component
    to_continue: str  # the key of an unfinished game
    revision: str  # of the game that Continue would put aside


class CardsContext(TypedDict):
    cards: list[Card]
    address: str  # of the list as far as it is loaded
    start_url: str  # if the list does not begin with the first game
    next_page: str  # the query of More games, without JavaScript
    next_cards: str  # and for htmx


def cards_context(
    player: Player,
    friends: Mapping[str, Friend],
    chosen: Filter,
    loaded: Pages,
    more: Cursor | None,
) -> CardsContext:
    """The cards of the pages that are `loaded`, or only of the one that follows `more`."""
    shown = Pages(more) if more else loaded
    games, size = chosen.apply(player.games.all()), shown.number * PAGE_SIZE
    found = list((shown.after.rest_of(games, chosen.order) if shown.after else games)[: size + 1])
    # Coming back from a review loads the list as far as it has been loaded now.
    loaded = loaded.with_page_after(more) if more else loaded
    address = reverse("history") + query_string(chosen.query, loaded.query)
    last = Cursor(found[size - 1].played_at, found[size - 1].id) if len(found) > size else None
    return CardsContext(
        cards=[_card(player, past, friends.get(past.friend), address) for past in found[:size]],
        address=address,
        start_url=f"{reverse('history')}{query_string(chosen.query)}#games" if loaded.after else "",
        next_page=query_string(chosen.query, Pages(last).query) if last else "",
        next_cards=query_string(chosen.query, loaded.query, f"more={last}") if last else "",
    )


def _card(player: Player, past: PastGame, friend: Friend | None, back: str) -> Card:
    variant, game, anchor = past.variant, past.game, f"game-{past.id}"
    versus, ending = Versus(past.versus), Ending(past.ending)
    viewpoint = past.viewpoint._replace(came_from=f"{back}#{anchor}")
    winner = None if past.own_side else {Ending.WON: Mark.X, Ending.LOST: Mark.O}.get(ending)
    waits = ending is Ending.UNFINISHED
    details = [opponent_title(friend) if friend and friend.is_known else str(versus.label)]
    if past.accuracy is not None:
        details.append(_("%(percent)d%% accuracy") % {"percent": past.accuracy})
    elif variant.is_estimated and past.faults is None and past.shows_skill:
        details.append(_("to be reviewed"))
    return Card(
        anchor=anchor,
        ending=None if winner else ending,
        result=_("%(mark)s won") % {"mark": winner} if winner else RESULTS[ending],
        cause=_cause(past),
        details=" · ".join(details),
        variant=variant,
        time=past.played_at.isoformat(timespec="minutes"),
        date=format_recent(past.played_at),
        not_counted=_not_counted(past),
        review_url=variant.review_url(game, viewpoint) if game.squares else "",
        picture=variant.grid.thumbnail(game.board),
        to_continue=past.key if waits else "",
        revision=Play.of(player, variant).revision if waits else "",
    )


def _cause(past: PastGame) -> object:
    if past.deciding_move:
        category = FAULT_CATEGORIES.get((past.faults or {}).get(str(past.deciding_move), ""))
        return category.label if category else explanations.went_wrong(past.deciding_move)
    if past.resigned:
        names = Names(past.friend_name, past.friend_name)  # the player's own side is "you"
        return explanations.resignation(Mark(past.resigned), past.own_side, names)
    if past.own_side and past.ending in (Ending.DRAWN, Ending.LOST):
        return past.variant.coach.ending(past.game, past.own_side, past.start).mistake
    return ""


def _not_counted(past: PastGame) -> str:
    if past.practice:
        return _("Practice, not scored")
    is_over = past.ending != Ending.UNFINISHED
    return _("With hints or Undo") if past.assisted and past.own_side and is_over else ""
