from __future__ import annotations

from typing import NamedTuple
from urllib.parse import urlencode

from django.core.paginator import InvalidPage, Page, Paginator
from django.http import QueryDict

from games.board.variant import AnyVariant
from games.board.variants import VARIANTS
from games.board.viewpoint import Versus
from games.history.listing import Ending, Listed
from games.web.forgiving_links import chosen

PAGE_SIZE = 20


class Filter(NamedTuple):
    result: Ending | None
    opponent: Versus | None
    variant: AnyVariant | None

    @property
    def query(self) -> str:
        return urlencode({name: str(value) for name, value in self._asdict().items() if value})

    def apply(self, games: list[Listed]) -> list[Listed]:
        return [
            game
            for game in games
            if (not self.result or game.own_ending is self.result)
            and self.opponent in (None, game.versus)
            and self.variant in (None, game.variant)
        ]


def game_filter(data: QueryDict) -> Filter:
    return Filter(
        chosen(data.get("result"), Ending),
        chosen(data.get("opponent"), Versus),
        chosen(data.get("variant"), VARIANTS),
    )


def pages(data: QueryDict, games: list[Listed]) -> tuple[Page[Listed], Page[Listed]]:
    """The first and the last to show: `page` asks for that one alone, `pages` for all up to it."""
    paginator = Paginator(games, PAGE_SIZE)
    try:
        first = paginator.page(data.get("page", 1))
    except InvalidPage:
        first = paginator.page(1)
    last = paginator.get_page(data.get("pages"))
    return first, max(first, last, key=lambda page: page.number)
