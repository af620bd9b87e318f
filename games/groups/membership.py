"""Finding and locking a group, and who is in it.

A write locks the group's row first, and then its rooms and members. Only linking or deleting
someone who has left the group takes them the other way round; a deadlock is then tried again.
"""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from itertools import chain, count

from django.db import transaction
from django.db.models import F, Q, QuerySet
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from games.groups.models import Admission, Group, Member
from games.live.models import notify_waiters
from games.online import rooms
from games.players.models import MAX_NAME_LENGTH, Player
from games.web.error_pages import NotFoundError
from games.web.links import normalize_characters
from games.web.refusals import RefusalError

NOT_ADMITTED = {
    Admission.CLOSED: _("This group is closed to newcomers, but you can watch."),
    Admission.FULL: _("This group is full, but you can watch."),
}


class NoSuchGroupError(NotFoundError):
    def __init__(self) -> None:
        message = gettext("This group has been deleted, or its code is mistyped.")
        next_link = (reverse("lobby"), gettext("Play a friend online"))
        super().__init__(gettext("No such group"), message, next_link)


def find(code: str) -> Group:
    try:
        return Group.objects.get(code=code)
    except Group.DoesNotExist:
        raise NoSuchGroupError from None


def groups_of(player_id: str) -> QuerySet[Group]:
    """The groups that the player has started or joined."""
    joined = Member.objects.filter(player=player_id).values("group")
    return Group.objects.filter(Q(owner=player_id) | Q(code__in=joined))


def lock(code: str, *, touches: bool = True, revises: bool = True) -> None:
    """Lock the group's row by an UPDATE, until the transaction ends.

    A change that `touches` the group counts as its latest use. One that `revises` it redraws the
    standings too, and not only the boards.
    """
    used_at = timezone.now() if touches else F("used_at")
    Group.objects.filter(code=code).update(revision=F("revision") + int(revises), used_at=used_at)


@contextmanager
def locked(code: str, *, touches: bool = True) -> Iterator[Group]:
    """A transaction in which nobody else changes the group, and after which it is redrawn."""
    with transaction.atomic():
        lock(code, touches=touches)
        yield find(code)
        notify_waiters(code)


def join(group: Group, player: Player, name: str) -> None:
    if group.member(player.id):  # as after a double tap
        return
    if refusal := NOT_ADMITTED.get(group.admission(group.members.count(), player.id)):
        raise RefusalError(refusal)
    group.members.create(player=player, name=_unique(name, group.members.all()))
    notify_waiters(player.id)  # for the lobby


def rename(member: Member, name: str) -> None:
    member.name = _unique(name, member.group.members.exclude(id=member.id))
    member.save()
    rooms.rename_in_group(member.group_id, member.player_id, member.name)


def _unique(name: str, others: QuerySet[Member]) -> str:
    """The name, numbered if it is taken: a second Anna becomes "Anna (2)"."""
    taken = {normalize_characters(other.name).casefold() for other in others}
    suffixes = chain([""], (f" ({number})" for number in count(2)))
    names = (name[: MAX_NAME_LENGTH - len(suffix)].rstrip() + suffix for suffix in suffixes)
    return next(each for each in names if normalize_characters(each).casefold() not in taken)


def remove(member: Member) -> None:
    notify_waiters(member.player_id)
    member.delete()


def delete(group: Group) -> None:
    """Delete a group. Its rooms stay, so that a game under way can be finished."""
    notify_waiters(group.owner_id, *group.members.values_list("player", flat=True))
    group.delete()


def merge(kept: Player, other: Player) -> None:
    """Two players become one. Where both are members, the earlier gets the results of both."""
    for group in _lock_all(groups_of(kept.id) | groups_of(other.id)):
        Group.objects.filter(code=group.code, owner=other).update(owner=kept)
        both = list(group.members.filter(player__in=[kept, other]))
        if len(both) == 2:
            _absorb(*both)
        group.members.filter(player=other).update(player=kept)


def _absorb(earlier: Member, later: Member) -> None:
    earlier.games += later.games
    earlier.half_points += later.half_points
    earlier.times_x += later.times_x
    if later.is_waiting and not earlier.is_waiting:
        earlier.waiting_since = later.waiting_since
    if later.active_at and later.active_at >= (earlier.active_at or later.active_at):
        earlier.active_at, earlier.last_room_code = later.active_at, later.last_room_code
    rooms.rename_in_group(later.group_id, later.player_id, earlier.name)
    later.delete()
    earlier.save()


def erase(player: Player) -> None:
    """Take a player out of all groups. The earliest member takes over one that they started."""
    for group in _lock_all(groups_of(player.id)):
        group.members.filter(player=player).delete()
        if group.owner_id != player.id:
            continue
        if heir := group.members.first():
            Group.objects.filter(code=group.code).update(owner=heir.player_id)
        else:
            group.delete()


def _lock_all(groups: QuerySet[Group]) -> list[Group]:
    """Lock groups until the caller's transaction ends: in order, so that none can deadlock."""
    found = []
    for code in groups.order_by("code").values_list("code", flat=True):
        with suppress(NoSuchGroupError), locked(code, touches=False) as group:
            found.append(group)
    return found
