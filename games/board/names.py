"""People's names within sentences."""

from typing import NamedTuple

from django.utils.html import conditional_escape
from django.utils.safestring import SafeString

from games.core.board import Mark

# Unicode's own <bdi>, for titles and shared text. A name cannot hold them; see online/nicknames.py.
START, END = "\N{FIRST STRONG ISOLATE}", "\N{POP DIRECTIONAL ISOLATE}"


class Names(NamedTuple):
    x: str = ""
    o: str = ""

    def of(self, mark: Mark) -> str:
        """Ready for a sentence, or empty."""
        return isolated(self.x if mark is Mark.X else self.o)

    def who(self, mark: Mark) -> str:
        return self.of(mark) or mark


NAMELESS = Names()


def isolated(name: str) -> str:
    """So that a name in a right-to-left script does not reorder the words around it."""
    return name and f"{START}{name}{END}"


def as_html(sentence: str) -> SafeString:
    """With each name as an element, which the styles keep within bounds."""
    return SafeString(conditional_escape(sentence).replace(START, "<bdi>").replace(END, "</bdi>"))
