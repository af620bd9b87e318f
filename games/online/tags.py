from django import template
from django.http import HttpRequest

from games.online import rooms
from games.online.aside import ask_aside
from games.online.models import Room

register = template.Library()


@register.simple_tag
def rooms_awaiting(request: HttpRequest) -> list[Room]:
    """The rooms in which a friend waits for this visitor, for pages outside online play."""
    return ask_aside(request, rooms.awaiting) or []
