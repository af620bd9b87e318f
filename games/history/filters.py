"""What the history's address asks for: which games, in which order, and how many."""

from __future__ import annotations

import re
from collections.abc import Iterable
from datetime import UTC, datetime, timedelta
from typing import NamedTuple
from urllib.parse import urlencode

from django.db.models import TextChoices
from django.http import QueryDict
from django.utils.translation import pgettext_lazy

from games.board.variants import VARIANTS, AnyVariant, Versus
from games.history.totals import Friend
from games.players.models import FRIEND_SLUG, Ending, PastGameQuerySet
from games.web.links import parse_choice

PAGE_SIZE = 20
MAX_PAGES = 25  # shown at once
EPOCH, MICROSECOND = datetime.fromtimestamp(0, UTC), timedelta(microseconds=1)


class Order(TextChoices):
    OLDEST = "oldest", pgettext_lazy("games first", "Oldest")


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


def parse_filter(data: QueryDict, friends: Iterable[Friend]) -> Filter:
    opponents: list[Versus | Friend] = [*Versus, *friends]
    if FRIEND_SLUG.fullmatch(slug := data.get("opponent", "")):
        opponents.append(NewFriend(slug, name="", number=1))
    return Filter(
        parse_choice(data.get("result"), Ending),
        parse_choice(data.get("opponent"), opponents),
        parse_choice(data.get("variant"), VARIANTS),
        parse_choice(data.get("order"), Order),
    )


class Cursor(NamedTuple):
    """A place in the list. Unlike a page's number, it stays put while games come and go."""

    played_at: datetime
    id: int

    @classmethod
    def parse(cls, text: str) -> Cursor | None:
        found = re.fullmatch("([0-9]{1,17})-([0-9]{1,18})", text)
        return cls(EPOCH + int(found[1]) * MICROSECOND, int(found[2])) if found else None

    def __str__(self) -> str:
        return f"{(self.played_at - EPOCH) // MICROSECOND}-{self.id}"

    def rest_of(self, games: PastGameQuerySet, order: Order | None) -> PastGameQuerySet:
        time = self.played_at
        if order is Order.OLDEST:
            return games.filter(played_at__gte=time).exclude(played_at=time, id__lte=self.id)
        return games.filter(played_at__lte=time).exclude(played_at=time, id__gte=self.id)


class Pages(NamedTuple):
    """The part of the list that is loaded."""

    after: Cursor | None = None
    number: int = 1

    @classmethod
    def parse(cls, data: QueryDict) -> Pages:
        allowed = {str(number): number for number in range(1, MAX_PAGES + 1)}
        return cls(Cursor.parse(data.get("after", "")), allowed.get(data.get("pages", ""), 1))

    @property
    def query(self) -> str:
        named = {"after": self.after, "pages": self.number > 1 and self.number}
        return urlencode({name: str(value) for name, value in named.items() if value})

    def with_page_after(self, cursor: Cursor) -> Pages:
        return Pages(cursor) if self.number == MAX_PAGES else Pages(self.after, self.number + 1)
