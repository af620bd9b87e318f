"""The three parts of a group's page: the viewer's panel, the standings and the boards.

Each has a topic, and is redrawn by itself; see games/live/topics.py.
"""

from datetime import timedelta
from itertools import groupby
from typing import NamedTuple

from django.db.models import Count, Q
from django.template.loader import render_to_string
from django.utils import timezone
from django.utils.translation import gettext as _

from games.board.variants import Component
from games.board.wording import bidi_isolate
from games.groups import membership
from games.groups.models import MAX_WAIT, RECENTLY, Admission, Group, Member
from games.live.models import checksum
from games.live.topics import ReloadError, Topic, TopicKind
from games.online.badge import news_by_device
from games.online.cards import RoomCard, cards_for
from games.online.models import Room, RoomStatus
from games.players.saving import PlayerRequest
from games.players.session import SessionStore

MAX_BOARDS = 12
KEPT_ON_SCREEN = timedelta(minutes=2)  # after a move, while other games wait for a place


class Rematch(NamedTuple):
    room: Room
    label: str


class Panel(NamedTuple):
    """What the viewer can do: join, look for an opponent, or go on with a game."""

    member: Member | None
    is_owner: bool
    refusal: object  # why they cannot join
    cards: list[RoomCard]
    rematch: Rematch | None
    new_room: Room | None  # opened for them, and not yet seen
    topic: Topic


def panel(group: Group, members: list[Member], session: SessionStore) -> Panel:
    player_id = session.player.id
    member = next((each for each in members if each.player_id == player_id), None)
    news = Room.objects.order_by("touched_at").news_of(player_id) if member else []
    own = [each for each in news if each.group == group.code]
    cards = cards_for(player_id, sorted(own, key=lambda each: not each.awaits))
    admission = group.admission(len(members), player_id)
    version = panel_version(member, news) if member else admission
    return Panel(
        member,
        group.owner_id == player_id,
        membership.NOT_ADMITTED.get(admission),
        cards,
        _rematch(member, members) if member and member.is_waiting else None,
        next(
            (card.room for card in cards if card.room.turn and card.room.is_unseen_by(player_id)),
            None,
        ),
        Topic("panel", checksum(group.code), session.digest, version, group.code),
    )


def _rematch(member: Member, members: list[Member]) -> Rematch | None:
    """A link to the last opponent, whom pairing passes over. An open offer has a card instead."""
    room = member.last_room
    if not room or not room.outcome or room.awaited or not room.belongs_to(member.player_id):
        return None
    for other in members:
        if other != member and room.belongs_to(other.player_id):
            return Rematch(room, _("Rematch with %(name)s") % {"name": bidi_isolate(other.name)})
    return None


def panel_version(member: Member, news: list[RoomStatus]) -> str:
    rooms = sorted(each for each in news if each.group == member.group_id)
    return checksum(
        [member.name, member.is_waiting, member.has_timed_out, member.last_room_code, rooms]
    )


class Standings(NamedTuple):
    rows: list[tuple[int, Member]]  # with their ranks, which equal points share
    waiters: int
    admission: Admission
    member: Member | None  # the viewer
    is_owner: bool
    topic: Topic


def standings(group: Group, members: list[Member], player_id: str) -> Standings:
    # Of two with the same points, the one who needed fewer games, but some, is listed first.
    ordered = sorted(members, key=lambda each: (-each.half_points, not each.games, each.games))
    rows: list[tuple[int, Member]] = []
    for _points, tied in groupby(ordered, key=lambda each: each.half_points):
        rank = len(rows) + 1
        rows += [(rank, each) for each in tied]
    waiters = sum(each.is_waiting for each in members)
    return Standings(
        rows,
        waiters,
        group.admission(len(members)),
        next((each for each in members if each.player_id == player_id), None),
        group.owner_id == player_id,
        Topic("standings", checksum(group.code), group.code, standings_version(group, waiters)),
    )


def standings_version(group: Group, waiters: int) -> str:
    return f"{group.revision}-{waiters}"  # a wait times out without a write


class LiveBoard(NamedTuple):
    room: Room
    x_name: str
    o_name: str
    picture: Component


class Boards(NamedTuple):
    shown: list[LiveBoard]
    under_way: int
    topic: Topic


def boards(group: Group, members: list[Member], were_shown: list[str]) -> Boards:
    """The games under way, and then endings whose players have begun no other game since.

    `were_shown` are the codes of the rooms that the page has.
    """
    version, names = boards_version(group), {each.player_id: each.name for each in members}
    recent = Room.objects.filter(group=group.code, moved_at__gt=timezone.now() - RECENTLY)
    recent = recent.order_by("-moved_at")
    found = {room.code: room for room in [*recent.listed(), *recent.listed(False)[:MAX_BOARDS]]}
    rooms = [room for room in found.values() if {room.x_seat, room.o_seat} <= names.keys()]
    rooms.sort(key=lambda room: room.moved_at or 0, reverse=True)
    lately = timezone.now() - KEPT_ON_SCREEN
    staying = {r.code for r in rooms if r.code in were_shown and r.moved_at and r.moved_at > lately}
    running = sorted((room for room in rooms if room.turn), key=lambda r: r.code not in staying)
    latest = {
        player_id: room for room in reversed(rooms) for player_id in (room.x_seat, room.o_seat)
    }
    finished = [r for r in rooms if not r.turn and latest[r.x_seat] is r is latest[r.o_seat]]
    shown = _stable_order([*running, *finished][:MAX_BOARDS], were_shown)
    return Boards(
        [LiveBoard(room, names[room.x_seat], names[room.o_seat], _picture(room)) for room in shown],
        len(running),
        Topic("boards", checksum(group.code), group.code, version, " ".join(r.code for r in shown)),
    )


def _stable_order(rooms: list[Room], were_shown: list[str]) -> list[Room]:
    """Order the rooms so that few move on the screen: a new one, or else the last, fills a gap."""
    kept = {room.code: room for room in rooms if room.code in were_shown[: len(rooms)]}
    others = (room for room in rooms if room.code not in kept)
    return [*(kept.get(code) or next(others) for code in were_shown[: len(rooms)]), *others]


def _picture(room: Room) -> Component:
    return room.variant.grid.thumbnail(room.game.board, is_live=bool(room.turn))


def boards_version(group: Group) -> str:
    """Changes with each move, and each minute after one, as games grow too old to be shown."""
    minutes = min(timezone.now() - group.used_at, RECENTLY).total_seconds() // 60
    return checksum([group.revision, group.used_at, minutes])


def _panel_versions(topics: set[Topic]) -> dict[Topic, str]:
    players, codes = news_by_device(topics), {topic.detail for topic in topics}
    groups = Group.objects.annotate(size=Count("members")).in_bulk(codes)
    found = Member.objects.filter(group__in=codes, player__in=[id for id, _ in players.values()])
    members = {(member.group_id, member.player_id): member for member in found}
    versions = {}
    for topic, (player_id, news) in players.items():
        if member := members.get((topic.detail, player_id)):
            versions[topic] = panel_version(member, news)
        elif group := groups.get(topic.detail):
            versions[topic] = group.admission(group.size, player_id)
    return versions


def _standings_versions(topics: set[Topic]) -> dict[Topic, str]:
    waiting = Q(members__waiting_since__gt=timezone.now() - MAX_WAIT)
    counted = Group.objects.annotate(waiters=Count("members", filter=waiting))
    groups = counted.in_bulk({topic.key for topic in topics})
    return {
        topic: standings_version(group, group.waiters)
        for topic in topics
        if (group := groups.get(topic.key))
    }


def _boards_versions(topics: set[Topic]) -> dict[Topic, str]:
    groups = Group.objects.in_bulk({topic.key for topic in topics})
    return {topic: boards_version(groups[topic.key]) for topic in topics if topic.key in groups}


def _render_panel(request: PlayerRequest, shown: Topic) -> str | None:
    group, members = _load(shown.detail)
    fresh = panel(group, members, request.session)
    if fresh.new_room:
        raise ReloadError  # the group's view then redirects to that room
    if fresh.topic.version == shown.version:
        return None
    was_removed = not fresh.member and shown.version not in list(Admission)
    name = request.session.get("name", "")
    values = {"panel": fresh, "was_removed": was_removed, "nickname": name}
    return render_to_string("groups/panel.html", values)


def _render_standings(request: PlayerRequest, shown: Topic) -> str | None:
    group, members = _load(shown.key)
    fresh = standings(group, members, request.session.player.id)
    if fresh.topic == shown:
        return None
    return render_to_string("groups/standings.html", {"group": group, "standings": fresh})


def _render_boards(request: PlayerRequest, shown: Topic) -> str | None:
    group, members = _load(shown.key)
    if boards_version(group) == shown.version:
        return None
    fresh = boards(group, members, shown.detail.split())
    return render_to_string("groups/boards.html", {"boards": fresh})


def _load(code: str) -> tuple[Group, list[Member]]:
    try:
        group = membership.find(code)
    except membership.NoSuchGroupError:
        raise ReloadError from None
    return group, list(group.members.all())


PANEL_TOPIC = TopicKind(_panel_versions, _render_panel)
STANDINGS_TOPIC = TopicKind(_standings_versions, _render_standings)
BOARDS_TOPIC = TopicKind(_boards_versions, _render_boards)
