"""The page that shows a code for linking loads again once the code is used or withdrawn."""

from games.devices.models import LinkCode
from games.live.models import checksum
from games.live.topics import Kind, ReloadError, Topic
from games.players.saving import PlayerRequest


def topic_of(code: LinkCode) -> Topic:
    """Its version is its player's channel, as that changes when they are linked by another code."""
    channel = checksum(code.made_by.player_id) if code.made_by and not code.flaw else ""
    return Topic("code", channel, code.code, channel)


def _versions(topics: set[Topic]) -> dict[Topic, str]:
    codes = LinkCode.objects.select_related("made_by").filter(code__in={t.key for t in topics})
    return {topic: topic.version for topic in map(topic_of, codes)}


def _draw(request: PlayerRequest, shown: Topic) -> None:
    if shown not in _versions({shown}):
        raise ReloadError


KIND = Kind(_versions, _draw)
