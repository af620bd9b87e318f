from collections.abc import Hashable

from django import template

from games.board import cached_parts, names, pictures, wording
from games.board.ultimate.grid import LargeThumbnail
from games.board.ultimate.variant import ULTIMATE
from games.core import notation
from games.web.i18n import format_day, format_minute

register = template.Library()
register.filter("parts", cached_parts.render)
register.filter("with_names", names.as_html)
register.filter("day", format_day)
register.filter("minute", format_minute)
register.filter("last_move", wording.last_move)


@register.filter
def part(one: tuple[Hashable, ...]) -> str:
    return cached_parts.render([one])


@register.simple_tag
def example(moves: str) -> str:
    """Draw the game with these moves."""
    return part(pictures.Thumbnail(notation.parse(moves).board))


@register.simple_tag
def ultimate_example(moves: str) -> str:
    """With its last move picked out, and the boards that it opens."""
    game = ULTIMATE.parse(moves)
    return part(
        LargeThumbnail(game.board, None if game.board.outcome else game.squares[-1], framed=True)
    )
