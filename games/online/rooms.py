"""Finding and changing a room in the database."""

from collections.abc import Callable
from copy import copy
from itertools import chain

from django.db import transaction
from django.db.models import F, Q, Value
from django.db.models.functions import Now, Replace
from django.dispatch import Signal
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _

from games.board.variants import AnyVariant, Versus
from games.core.board import Mark
from games.live.models import notify_waiters
from games.online.models import PairScore, Room, seats_of
from games.players.models import PastGame, Player, random_id
from games.players.session import ConflictError
from games.web.error_pages import NotFoundError

# groups/pairing.py and push/notices.py receive these. The first is sent with `before` and `after`,
# in the transaction and before the room's row is locked.
room_changing = Signal()
room_shown = Signal()  # with `room` and `player_id`


class NoSuchRoomError(NotFoundError):
    def __init__(self) -> None:
        message = _(
            "There is no room with that code. It may be mistyped, "
            "or the room was deleted after a long time without play."
        )
        super().__init__(_("No such room"), message, (reverse("lobby"), _("Create a new room")))


def open_room(code: str, variant: AnyVariant, player_id: str, side: Mark, name: str) -> Room:
    seated = {f"{side.lower()}_seat": player_id, f"{side.lower()}_name": name}
    notify_waiters(player_id)
    return Room.objects.create(code=code, variant_name=variant.name, **seated)


def open_paired_room(room: Room) -> None:
    """Store a new room whose seats are both taken. Neither player has seen it yet."""
    room.revision, room.actor, room.awaited, room.unseen_by = 1, Mark.X, Mark.X, "XO"
    room_changing.send(Room, before=Room(), after=room)
    room.save(force_insert=True)
    notify_waiters(room.x_seat, room.o_seat)


def find(code: str) -> Room:
    try:
        return Room.objects.get(code=code)
    except Room.DoesNotExist:
        raise NoSuchRoomError from None


def change(room: Room, action: Callable[[Room], None], *, touches: bool = True) -> Room:
    """Run `action` on a copy of the room, and store that if its revision has risen.

    Raises ConflictError if someone else got there first. A change that `touches` the room counts as
    its latest use.
    """
    changed = copy(room)
    action(changed)
    if changed.revision != room.revision:
        changed.awaited = changed.mark_awaited or ""
        _store(room, changed, touches)
    return changed


@transaction.atomic
def _store(before: Room, after: Room, touches: bool) -> None:
    """Write the changed fields, if the revision is still the same, and what follows."""
    room_changing.send(Room, before=before, after=after)
    fields = {field.name: getattr(after, field.name) for field in Room._meta.concrete_fields}
    changes = {name: value for name, value in fields.items() if value != getattr(before, name)}
    unchanged = Room.objects.filter(code=before.code, revision=before.revision)
    if not unchanged.update(**changes, touched_at=Now() if touches else F("touched_at")):
        raise ConflictError
    if before.group and not (before.turn and after.turn):
        Room.objects.filter(code=before.code).update_is_listed()
    if after.outcome and not before.outcome:
        PastGame.objects.bulk_create(_past_games(before, after))
    for mark in Mark:
        was, now = before.seat_of(mark), after.seat_of(mark)
        # Whoever takes a free seat may have played here under another name.
        if now and (not was or (now == was and after.name_of(mark) != before.name_of(mark))):
            # So that the friend's History keeps no name that its owner has taken back.
            played = PastGame.objects.filter(friend=now, room=after.code)
            played.update(friend_name=after.name_of(mark))
    if before.free_mark and not after.free_mark:
        _shelve_pair_score(before, after)
    notify_waiters(
        after.code, before.group, before.x_seat, before.o_seat, after.x_seat, after.o_seat
    )


def _past_games(before: Room, after: Room) -> list[PastGame]:
    """A finished game's row for each player. It uses the earlier seats, as leaving frees one."""
    shared = {"key": random_id(), "room": after.code, "played_at": timezone.now()}
    return [
        PastGame.of(
            after.game,
            Versus.ONLINE,
            mark,
            after.resigned,
            player_id=before.seat_of(mark),
            friend=before.seat_of(mark.other),
            friend_name=before.name_of(mark.other),
            **shared,
        )
        for mark in Mark
    ]


def mark_seen(room: Room, player_id: str) -> None:
    """Note that this player has the room in sight. That is no revision, as its page stays."""
    room_shown.send(Room, room=room, player_id=player_id)
    if room.is_unseen_by(player_id):
        rest = Replace("unseen_by", Value(room.mark_of(player_id)))
        with transaction.atomic():
            shown = Room.objects.filter(code=room.code, revision=room.revision)
            shown.update(unseen_by=rest)
            if room.group:
                shown.update_is_listed()
            notify_waiters(player_id, room.group)


def rename_in_group(group: str, player_id: str, name: str) -> None:
    """Do what rules.rename does in each of the group's rooms, of which there may be thousands."""
    rooms = Room.objects.filter(seats_of(player_id), group=group)
    revised = {"revision": F("revision") + 1, "quiet_revisions": F("quiet_revisions") + 1}
    rooms.filter(x_seat=player_id).update(x_name=name, **revised)
    rooms.filter(o_seat=player_id).update(o_name=name, **revised)
    played = PastGame.objects.filter(friend=player_id, room__in=rooms.values("code"))
    played.update(friend_name=name)
    notify_waiters(*chain(*rooms.listed().values_list("code", "x_seat", "o_seat")))


def _shelve_pair_score(before: Room, after: Room) -> None:
    """When a new pair fills the seats, keep the last pair's score and bring back their own."""
    has_score = before.x_wins or before.o_wins or before.draws
    if after.last_x_seat and has_score and not after.has_its_last_pair:
        PairScore.objects.create(
            room=after,
            x_seat=after.last_x_seat,
            o_seat=after.last_o_seat,
            x_wins=before.x_wins,
            o_wins=before.o_wins,
            draws=before.draws,
        )
    restore_pair_score(after)


def restore_pair_score(room: Room) -> None:
    """Add what the two in the room have played there before. Needs the room's row locked."""
    x, o = room.x_seat, room.o_seat
    for earlier in room.pairscore_set.filter(Q(x_seat=x, o_seat=o) | Q(x_seat=o, o_seat=x)):
        room.x_wins += earlier.wins_of(x)
        room.o_wins += earlier.wins_of(o)
        room.draws += earlier.draws
        room.revise_quietly()
        room.save(update_fields=["x_wins", "o_wins", "draws", "revision", "quiet_revisions"])
        notify_waiters(room.code, x, o)
        earlier.delete()


def lock_rooms_of(player: Player) -> list[Room]:
    """Lock the rooms in which the player sits, or sat last."""
    named = seats_of(player.id) | Q(last_x_seat=player.id) | Q(last_o_seat=player.id)
    return list(Room.objects.select_for_update().filter(named).order_by("code"))
