"""How the parts of a group's page are kept up to date; see games/live/topics.py."""

from django.db.models import Count, Q
from django.template.loader import render_to_string
from django.utils import timezone

from games.groups import context, membership
from games.groups.models import MAX_WAIT, Admission, Group, Member
from games.live.topics import ReloadError, Topic, TopicKind
from games.online.badge import news_by_device
from games.players.saving import PlayerRequest


def _panel_versions(topics: set[Topic]) -> dict[Topic, str]:
    players, codes = news_by_device(topics), {topic.detail for topic in topics}
    groups = Group.objects.annotate(size=Count("members")).in_bulk(codes)
    found = Member.objects.filter(group__in=codes, player__in=[id for id, _ in players.values()])
    members = {(member.group_id, member.player_id): member for member in found}
    versions = {}
    for topic, (player_id, news) in players.items():
        if member := members.get((topic.detail, player_id)):
            versions[topic] = context.panel_version(member, news)
        elif group := groups.get(topic.detail):
            versions[topic] = group.admission(group.size, player_id)
    return versions


def _standings_versions(topics: set[Topic]) -> dict[Topic, str]:
    waiting = Q(members__waiting_since__gt=timezone.now() - MAX_WAIT)
    counted = Group.objects.annotate(waiters=Count("members", filter=waiting))
    groups = counted.in_bulk({topic.key for topic in topics})
    return {
        topic: context.standings_version(group, group.waiters)
        for topic in topics
        if (group := groups.get(topic.key))
    }


def _boards_versions(topics: set[Topic]) -> dict[Topic, str]:
    groups = Group.objects.in_bulk({topic.key for topic in topics})
    return {
        topic: context.boards_version(groups[topic.key]) for topic in topics if topic.key in groups
    }


def _render_panel(request: PlayerRequest, shown: Topic) -> str | None:
    group, members = _load(shown.detail)
    panel = context.panel(group, members, request.session)
    if panel.new_room:
        raise ReloadError  # the group's view then redirects to that room
    if panel.topic.version == shown.version:
        return None
    was_removed = not panel.member and shown.version not in list(Admission)
    name = request.session.get("name", "")
    values = {"panel": panel, "was_removed": was_removed, "nickname": name}
    return render_to_string("groups/panel.html", values)


def _render_standings(request: PlayerRequest, shown: Topic) -> str | None:
    group, members = _load(shown.key)
    standings = context.standings(group, members, request.session.player.id)
    if standings.topic == shown:
        return None
    return render_to_string("groups/standings.html", {"group": group, "standings": standings})


def _render_boards(request: PlayerRequest, shown: Topic) -> str | None:
    group, members = _load(shown.key)
    if context.boards_version(group) == shown.version:
        return None
    boards = context.boards(group, members, shown.detail.split())
    return render_to_string("groups/boards.html", {"boards": boards})


def _load(code: str) -> tuple[Group, list[Member]]:
    try:
        group = membership.find(code)
    except membership.NoSuchGroupError:
        raise ReloadError from None
    return group, list(group.members.all())


PANEL_TOPIC = TopicKind(_panel_versions, _render_panel)
STANDINGS_TOPIC = TopicKind(_standings_versions, _render_standings)
BOARDS_TOPIC = TopicKind(_boards_versions, _render_boards)
