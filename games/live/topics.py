"""Topics: the parts of a page that can change while it is open.

A page has a signed Topic for each such part, with the version that it shows, and live/wait.js
sends them all in one request. To add a kind, list it in settings.TOPIC_KINDS, put its topic into
the part's template, and call `notify_waiters` wherever its data are written.
"""

from collections.abc import Callable, Iterable, Mapping
from typing import NamedTuple

from django.conf import settings
from django.core.signing import Signer
from django.utils.module_loading import import_string

from games.players.saving import PlayerRequest

SALT = f"topic {settings.VERSION}"  # another version's may be of a kind that this one lacks


class Topic(NamedTuple):
    """One part of an open page, and the version that it shows."""

    kind: str  # also the id of the element that shows it
    channel: str  # the checksum of the subject under which its changes are announced
    key: str  # which one of its kind
    version: str
    detail: str = ""  # what else is needed to draw it

    @property
    def signed(self) -> str:
        """As the page holds it. Signed, so that nobody can try codes by waiting for them."""
        return Signer(salt=SALT).sign(".".join(self))


class TopicKind(NamedTuple):
    """The two functions that keep one kind of part up to date."""

    # The current version of each, in a few queries however many there are. Those gone are left out.
    versions: Callable[[set[Topic]], Mapping[Topic, str]]
    # The element's new content, with its new topic, or None if the page is up to date.
    render: Callable[[PlayerRequest, Topic], str | None]


class ReloadError(Exception):
    """Raised by a TopicKind's `render` when the whole page is out of date."""


def kind_of(topic: Topic) -> TopicKind:
    kind: TopicKind = import_string(settings.TOPIC_KINDS[topic.kind])
    return kind


def parse(signed: Iterable[str]) -> list[Topic]:
    """Unsign a request's topics, and keep one of each kind. Raises BadSignature."""
    topics = (Topic(*Signer(salt=SALT).unsign(each).split(".")) for each in signed)
    return list({topic.kind: topic for topic in topics}.values())


def outdated(topics: set[Topic]) -> set[Topic]:
    """The topics whose version is no longer the current one."""
    current: dict[Topic, str] = {}
    for name, one in {topic.kind: topic for topic in topics}.items():
        current |= kind_of(one).versions({topic for topic in topics if topic.kind == name})
    return {topic for topic in topics if current.get(topic) != topic.version}
