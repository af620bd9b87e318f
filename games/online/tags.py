from django import template

from games.online.badge import Badge, badge_for
from games.players.saving import PlayerRequest

register = template.Library()


@register.simple_tag(takes_context=True)
def badge(context: template.Context) -> Badge:
    request: PlayerRequest = context["request"]
    return badge_for("" if context.get("no_badge") else request.session.player.id, _within(request))


@register.simple_tag(takes_context=True)
def device_tag(context: template.Context) -> str:
    """Enough of the token's digest to notice that the browser has another by now."""
    request: PlayerRequest = context["request"]
    return "" if context.get("no_badge") else request.session.digest[:5]


def _within(request: PlayerRequest) -> str:
    route = request.resolver_match
    if route and route.url_name == "room":
        return str(route.kwargs["code"])
    return "lobby" if route and route.url_name == "lobby" else ""
