"""What the history's address asks for: which games, in which order, and how many."""

from __future__ import annotations

from collections.abc import Iterable
from enum import StrEnum
from typing import NamedTuple
from urllib.parse import urlencode

from django.core.paginator import InvalidPage, Page, Paginator
from django.http import QueryDict

from games.board.variant import AnyVariant
from games.board.variants import VARIANTS
from games.board.viewpoint import Versus
from games.history.totals import Friend
from games.players.models import FRIEND_SLUG, Ending, PastGame, PastGameQuerySet
from games.web.forgiving_links import chosen

PAGE_SIZE = 20
MOST_PAGES = 25  # shown at once


class Order(StrEnum):
    OLDEST = "oldest"


class NewFriend(Friend):
    """A friend with whom no game has ended yet. Only the slug in a room's link is known of them."""

    def __str__(self) -> str:
        return self.id


class Filter(NamedTuple):
    result: Ending | None = None
    opponent: Versus | Friend | None = None
    variant: AnyVariant | None = None
    order: Order | None = None

    @property
    def label(self) -> str:
        in_force = (self.variant, self.result, self.opponent)
        return " · ".join(str(each.label) for each in in_force if each)

    @property
    def query(self) -> str:
        return urlencode({name: str(value) for name, value in self._asdict().items() if value})

    def apply(self, games: PastGameQuerySet) -> PastGameQuerySet:
        if self.variant:
            games = games.filter(variant_name=self.variant.name)
        if isinstance(self.opponent, Friend):
            games = games.filter(friend=self.opponent.id)
        elif self.opponent:
            games = games.filter(versus=self.opponent)
        if self.result:
            games = games.filter(ending=self.result)
        if self.result in (Ending.WON, Ending.LOST):  # between two at one device, nobody is "you"
            games = games.exclude(versus=Versus.LOCAL)
        return games.newest_first().reverse() if self.order else games.newest_first()


def game_filter(data: QueryDict, friends: Iterable[Friend]) -> Filter:
    opponents: list[Versus | Friend] = [*Versus, *friends]
    if FRIEND_SLUG.fullmatch(slug := data.get("opponent", "")):
        opponents.append(NewFriend(slug, name="", number=1))
    return Filter(
        chosen(data.get("result"), Ending),
        chosen(data.get("opponent"), opponents),
        chosen(data.get("variant"), VARIANTS),
        chosen(data.get("order"), Order),
    )


def pages(data: QueryDict, games: PastGameQuerySet) -> tuple[Page[PastGame], Page[PastGame]]:
    """The first and the last to show: `page` asks for that one alone, `pages` for all up to it."""
    paginator = Paginator(games, PAGE_SIZE)
    try:
        first = paginator.page(data.get("page", 1))
    except InvalidPage:
        first = paginator.page(1)
    last = max(first, paginator.get_page(data.get("pages")), key=lambda page: page.number)
    return paginator.page(max(first.number, last.number - MOST_PAGES + 1)), last
