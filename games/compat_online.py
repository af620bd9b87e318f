"""Release 1.0's ways with rooms, on top of today's. Only games/compat.py loads this."""

import asyncio
from contextlib import suppress
from datetime import timedelta

from asgiref.sync import sync_to_async
from django.db import DatabaseError
from django.db.models.functions import Now
from django.http import HttpRequest
from django.utils.translation import gettext_lazy

from games.board.classic import CLASSIC
from games.core.board import Mark
from games.online import buttons, codes, messages, room_rules, rooms
from games.online.models import Event, FinishedGame, Room, delete_expired
from games.web.links import Link, reachable_link

OWN_NEWS = {event: words[0] for event, words in messages.NEWS.items()}
OWN_NEWS[Event.RESIGNED] = gettext_lazy("You resigned.")
ACTIONS: dict[str, object] = {action.value: rule for action, rule in buttons.RULES.items()}
ACTIONS |= {"join": room_rules.join, "move": room_rules.move, "leave": room_rules.leave}


def parse(typed: str) -> str | None:
    return next(iter(codes.readings(typed)), None)


def invite(request: HttpRequest, room: Room) -> Link:
    return reachable_link(request, room.get_absolute_url())


def create(seat: str, side: Mark) -> Room:
    delete_expired()
    return rooms.open_room(CLASSIC, seat, side, "")


def awaiting(seat: str) -> list[Room]:
    return [room for room in Room.objects.of_seat(seat) if room.awaits(seat)]


def finished_games(seat: str, after: float, limit: int | None) -> list[FinishedGame]:
    return list(FinishedGame.objects.of_seat(seat, after)[:limit])


def changed_within(span: timedelta) -> dict[str, int]:
    return dict(Room.objects.filter(touched_at__gte=Now() - span).values_list("code", "revision"))


async def sweep_forever() -> None:
    while True:
        await asyncio.sleep(60)
        with suppress(DatabaseError):
            await sync_to_async(delete_expired)()
