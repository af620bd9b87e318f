"""What a page says about its board, as board/commentary.html shows it."""

from typing import NamedTuple

from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from games.board.endings import Summary


class Link(NamedTuple):
    id: str
    url: str
    label: str


class Commentary(NamedTuple):
    status: str  # in the same few words on every page
    message: str = ""  # what the status means for the viewer
    detail: str = ""  # a second line for the message
    link: Link | None = None  # at the message's end
    announcement: str = ""  # what has just happened, for screen readers


def follow_up(ending: Summary | None) -> Link | None:
    """Where a game's ending leads: to the lesson on its mistake, or to Ultimate."""
    if ending and ending.lesson:
        url = reverse("lesson", args=[ending.lesson])
        return Link("lesson", url, pgettext("a link after a loss", "Lesson"))
    if ending and ending.suggests_ultimate:
        return Link("onward", reverse("ultimate"), _("Try Ultimate"))
    return None
