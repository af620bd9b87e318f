from collections.abc import Hashable

from django import template

from games.board import cached_parts, pictures
from games.core import notation

register = template.Library()
register.filter("parts", cached_parts.render)


@register.filter
def part(one: tuple[Hashable, ...]) -> str:
    return cached_parts.render([one])


@register.simple_tag
def example(moves: str) -> str:
    """Draw the game with these moves."""
    return part(pictures.Thumbnail(notation.parse(moves).board))
