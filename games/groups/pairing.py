"""Finding opponents, and counting their results. Lock the group before you call any of this."""

from contextlib import suppress
from functools import partial

from django.db.models import Count, F
from django.dispatch import receiver
from django.utils import timezone

from games.core.board import Mark
from games.groups import membership
from games.groups.membership import NoSuchGroupError, locked
from games.groups.models import MAX_WAIT, Group, Member
from games.online import rooms, rules
from games.online.models import Event, Room
from games.online.rooms import room_changing
from games.players.models import Ending
from games.players.session import ConflictError

HALF_POINTS = {Ending.WON: 2, Ending.DRAWN: 1, Ending.LOST: 0}


def find_opponent(member: Member, last_room_seen: str) -> Room | None:
    """Pair the member or begin their wait. Returns the room to go to, if any.

    `last_room_seen` is from the page that asked. A press that has already led to a room, as the
    first of a double tap has, must not begin another wait.
    """
    room = member.last_room
    if room and room.code != last_room_seen and _has_yet_to_move(member, room):
        return room
    if member.is_waiting:
        return None
    member.waiting_since = timezone.now()
    member.save()
    return pair_newest(member.group)


def _has_yet_to_move(member: Member, room: Room) -> bool:
    mark = room.mark_of(member.player_id)
    return bool(mark and room.turn and not room.game.has_move_by(mark))


def stop_waiting(member: Member) -> None:
    if member.is_waiting:
        member.waiting_since, member.active_at = None, timezone.now()
        member.save()


def pair_newest(group: Group) -> Room | None:
    """Pair whoever began to wait last with whoever has waited longest.

    Their last opponent is passed over while a third member is present. So at most two ever wait.
    """
    members = list(group.members.all())
    waiting = sorted((m for m in members if m.is_waiting), key=lambda m: m.waiting_since or 0)
    if len(waiting) < 2:
        return None
    seeker, last_pair = waiting[-1], _last_pair(waiting[-1])
    has_choice = any(m.is_present for m in members if m.player_id not in last_pair)
    for candidate in waiting[:-1]:
        if not (has_choice and candidate.player_id in last_pair):
            return _open_room(group, candidate, seeker)
    return None


def _last_pair(member: Member) -> set[str]:
    """The ids of this player and of their last opponent, even if one has left that room."""
    room = member.last_room
    seats = [room.x_seat, room.o_seat, room.last_x_seat, room.last_o_seat] if room else []
    return {member.player_id, *seats}


def _open_room(group: Group, waiter: Member, seeker: Member) -> Room:
    x, o = sorted([waiter, seeker], key=lambda member: member.times_x)
    room = Room(
        group=group.code,
        variant_name=group.variant_name,
        x_seat=x.player_id,
        o_seat=o.player_id,
        x_name=x.name,
        o_name=o.name,
    )
    rooms.open_paired_room(room)
    for member in (x, o):
        _drop_rematch_offer(member)
    begin_game(room, x, o)
    return room


def _drop_rematch_offer(member: Member) -> None:
    """Close an open offer, so that nobody goes on waiting for someone who has a new opponent."""
    room, player_id = member.last_room, member.player_id
    if room and room.event == Event.OFFERED_REMATCH and (mark := room.mark_of(player_id)):
        rule = rules.withdraw_rematch if room.actor == mark else rules.decline_rematch
        rooms.change(room, partial(rule, player_id=player_id, seen=room.revision))


def begin_game(room: Room, x: Member, o: Member) -> None:
    """Note that two members have begun a game, after a pairing or as a rematch."""
    x.times_x += 1
    for member in (x, o):
        stop_waiting(member)
        member.last_room_code = room.code
        member.save()


def pair_those_left_waiting() -> None:
    """Pair two who passed each other over, once the others have gone. It runs each minute."""
    waiting = Member.objects.filter(waiting_since__gt=timezone.now() - MAX_WAIT)
    for row in waiting.values("group").annotate(waiters=Count("id")).filter(waiters__gt=1):
        with (
            suppress(NoSuchGroupError, ConflictError),
            locked(row["group"], touches=False) as group,
        ):
            pair_newest(group)


@receiver(room_changing)
def record_change(before: Room, after: Room, **signal: object) -> None:
    """Update the group when one of its rooms changes.

    It runs in the room's transaction, so a result counts if and only if its move is stored.
    """
    if not after.group or after.event_revision == before.event_revision:
        return
    members = Member.objects.filter(group=after.group)
    actor = members.filter(player=after.seat_of(Mark(after.actor)))
    if after.event == Event.OFFERED_REMATCH:
        membership.lock(after.group)
        if member := actor.first():  # they have chosen an opponent
            stop_waiting(member)
    elif after.event == Event.ACCEPTED_REMATCH:
        membership.lock(after.group)
        x, o = (members.filter(player=after.seat_of(mark)).first() for mark in Mark)
        if x and o:
            begin_game(after, x, o)
        else:  # one of them has left the group, or it is gone: they play on as friends
            after.group = ""
    elif not before.outcome:
        membership.lock(after.group, revises=bool(after.outcome))
        if after.moved_at != before.moved_at:
            actor.update(active_at=timezone.now())
        for mark in Mark if after.outcome else ():
            player = members.filter(player=before.seat_of(mark))
            half_points = HALF_POINTS[Ending.of(after.outcome, mark)]
            player.update(games=F("games") + 1, half_points=F("half_points") + half_points)
