"""Release 1.0's ways with rooms, on top of today's. Only games/compat.py loads this."""

from django.http import HttpRequest
from django.utils.translation import gettext_lazy

from games.online import buttons, codes, messages, room_rules
from games.online.models import Event, Room
from games.web.links import Link, reachable_link

OWN_NEWS = {event: words[0] for event, words in messages.NEWS.items()}
OWN_NEWS[Event.RESIGNED] = gettext_lazy("You resigned.")
ACTIONS: dict[str, object] = {action.value: rule for action, rule in buttons.RULES.items()}
ACTIONS |= {"move": room_rules.move, "leave": room_rules.leave}


def parse(typed: str) -> str | None:
    return next(iter(codes.readings(typed)), None)


def invite(request: HttpRequest, room: Room) -> Link:
    return reachable_link(request, room.get_absolute_url())
