"""The site's template tags and filters: {% load games %}.

A page has many squares, buttons, list entries and thumbnails, and the same ones recur. So
`include_cached` and `include_each` render each once per language, which halves the cost of a move
and of History. Their values are NamedTuples, and their templates get no other context.
"""

from collections.abc import Hashable, Iterable
from functools import lru_cache

from django import template
from django.conf import settings
from django.http import HttpRequest
from django.template.loader import render_to_string
from django.utils.safestring import SafeString
from django.utils.translation import get_language

from games.board import wording
from games.board.drawing import Thumbnail
from games.board.variants import CLASSIC, ULTIMATE, Component, UltimateThumbnail
from games.online.badge import Badge, badge_for
from games.push.models import subscription_of
from games.web import i18n

register = template.Library()
register.filter("with_names", wording.names_to_html)
register.filter("last_move", wording.last_move)
register.filter("day", i18n.format_day)
register.filter("minute", i18n.format_minute)
register.simple_tag(i18n.seconds_until_midnight)


@register.simple_tag
def include_cached(template_name: str, **context: Component) -> SafeString:
    """{% include_cached "board/picture.html" picture=card.picture %}"""
    return include_each(template_name, **{name: [value] for name, value in context.items()})


@register.simple_tag
def include_each(template_name: str, **context: Iterable[Component]) -> SafeString:
    """{% include_each "board/square.html" square=row %} includes it for each square of the row."""
    [(name, values)], language = context.items(), get_language()
    render = _render.__wrapped__ if settings.DEBUG else _render  # so that an edit shows at once
    return SafeString("".join([render(template_name, name, language, type(v), *v) for v in values]))


@lru_cache(maxsize=8192, typed=True)  # members of two enums can be equal, and differ only in type
def _render(template_name: str, name: str, language: str, kind: type, *fields: Hashable) -> str:
    html = render_to_string(template_name, {name: kind(*fields)})
    return " ".join(html.split()).replace(" >", ">")


@register.simple_tag
def example(moves: str) -> str:
    """Draw the classic game with these moves."""
    return include_cached("board/picture.html", picture=Thumbnail(CLASSIC.parse(moves).board))


@register.simple_tag
def ultimate_example(moves: str) -> str:
    """Draw a game of Ultimate, with its last move picked out and the boards that it opens."""
    game = ULTIMATE.parse(moves)
    last = None if game.board.outcome else game.squares[-1]
    return include_cached("board/picture.html", picture=UltimateThumbnail(game.board, last, True))


@register.simple_tag(takes_context=True)
def badge(context: template.Context) -> Badge:
    """The menu's count of rooms with news. Error pages that must not query set `no_badge`."""
    if context.get("no_badge"):
        return Badge([])
    request = context["request"]
    page = request.resolver_match and request.resolver_match.url_name
    is_online = page in ("room", "lobby") or "group" in context
    within = getattr(context.get("room"), "code", page) if is_online else ""
    return badge_for(request.session, str(within))


@register.inclusion_tag("push/script.html", takes_context=True)
def push_script(context: template.Context) -> dict[str, bool]:
    return {"is_subscribed": subscription_of(context["request"]).exists()}


@register.simple_tag
def setting(name: str) -> object:
    return getattr(settings, name)


@register.simple_tag
def arrival(request: HttpRequest) -> str:
    """The body's class if a press led here. style.css then ignores taps for a moment."""
    came_from = request.headers.get("Referer", "")
    if not came_from:
        return ""
    return "redrawn" if came_from.split("/", 3)[3:] == [request.get_full_path()[1:]] else "arrived"


@register.simple_tag
def translations(request: HttpRequest) -> list[tuple[str, str]]:
    """This page's address in each language, for hreflang."""
    address = request.build_absolute_uri()
    named = [(code, i18n.with_language(address, code)) for code, _ in settings.LANGUAGES]
    return [*named, ("x-default", i18n.with_language(address, None))]
