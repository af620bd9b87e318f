"""People's names within sentences."""

import re
from html import unescape
from typing import NamedTuple

from django.utils.html import conditional_escape
from django.utils.safestring import SafeString

from games.core.board import Mark

# Unicode's own <bdi>, for titles and shared text. A name cannot hold them; see online/nicknames.py.
START, END = "\N{FIRST STRONG ISOLATE}", "\N{POP DIRECTIONAL ISOLATE}"
SHORT_NAME = 11  # letters, of which the widest still fit a phone's large line


def isolated(name: str) -> str:
    """So that a right-to-left name does not reorder the words around it."""
    return name and f"{START}{name}{END}"


class Names(NamedTuple):
    x: str = ""
    o: str = ""

    def of(self, mark: Mark) -> str:
        return isolated(self.x if mark is Mark.X else self.o)

    def who(self, mark: Mark) -> str:
        return self.of(mark) or mark


NAMELESS = Names()


def as_html(sentence: str) -> SafeString:
    """With each name as an element, which the styles keep within bounds and with its full stop."""
    return SafeString(re.sub(f"{START}(.*?){END}([.,:!]?)", _element, conditional_escape(sentence)))


def _element(found: re.Match[str]) -> str:
    name, stop = found.groups()
    size = " long" if len(unescape(name)) > SHORT_NAME else ""
    return f'<span class="name{size}"><bdi>{name}</bdi>{stop}</span>'
