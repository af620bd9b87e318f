"""What a page says about its board, as board/commentary.html shows it."""

from typing import NamedTuple

from django.utils.translation import pgettext


class Link(NamedTuple):
    id: str
    url: str
    label: str
    swaps: bool = False  # it leads to the same page in another state


class Commentary(NamedTuple):
    status: str  # in the same few words on every page
    message: str = ""  # the large line: what the status means for the viewer
    detail: str = ""  # the small line
    links: tuple[Link, ...] = ()  # after it
    aside: str = ""  # something else that the viewer should know
    offers_continue: bool = False  # after it
    offers_rules: bool = False  # at the small line's end
    announcement: str = ""  # what has just happened, for screen readers


def review_link(url: str) -> Link:
    return Link("review", url, pgettext("noun", "Review"))


def joined(*sentences: str) -> str:
    return " ".join(filter(None, sentences))
