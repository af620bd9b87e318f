from django import template
from django.http import HttpRequest

from games.online import seat_cookie
from games.online.aside import ask_aside
from games.online.badge import Badge, badge_for
from games.online.models import Room

register = template.Library()


@register.simple_tag
def badge(request: HttpRequest) -> Badge:
    rooms = ask_aside(request, lambda seat: list(Room.objects.of_seat(seat)))
    return badge_for(seat_cookie.seat_of(request), rooms, _within(request))


def _within(request: HttpRequest) -> str:
    route = request.resolver_match
    if route and route.url_name == "room":
        return str(route.kwargs["code"])
    return "lobby" if route and route.url_name == "lobby" else ""
