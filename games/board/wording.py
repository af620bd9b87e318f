"""The core's values and players' names as translated words."""

import re
from collections.abc import Iterable
from html import unescape
from typing import NamedTuple

from django.utils.html import conditional_escape
from django.utils.safestring import SafeString
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, pgettext_lazy

from games.core.board import SQUARES, Mark
from games.core.game import AnyGame, Move, Position
from games.core.kinds import Kind
from games.core.solver import Result, Value

# Unicode's own <bdi>, for titles and shared text. A name cannot hold them; see online/forms.py.
START, END = "\N{FIRST STRONG ISOLATE}", "\N{POP DIRECTIONAL ISOLATE}"
SHORT_NAME = 11  # letters, of which the widest still fit a phone's large line


PLACES = {
    1: gettext_lazy("top left"),
    2: gettext_lazy("top centre"),
    3: gettext_lazy("top right"),
    4: gettext_lazy("middle left"),
    # Translators: the middle square
    5: gettext_lazy("centre"),
    6: gettext_lazy("middle right"),
    7: gettext_lazy("bottom left"),
    8: gettext_lazy("bottom centre"),
    9: gettext_lazy("bottom right"),
}
# Ultimate's small boards as they stand in a name or a sentence, as %(board)s.
BOARDS = {
    1: gettext_lazy("top left board"),
    2: gettext_lazy("top centre board"),
    3: gettext_lazy("top right board"),
    4: gettext_lazy("middle left board"),
    5: gettext_lazy("centre board"),
    6: gettext_lazy("middle right board"),
    7: gettext_lazy("bottom left board"),
    8: gettext_lazy("bottom centre board"),
    9: gettext_lazy("bottom right board"),
}
# The lines as they stand inside a sentence, as %(line)s.
LINES = {
    (1, 2, 3): pgettext_lazy("line", "the top row"),
    (4, 5, 6): pgettext_lazy("line", "the middle row"),
    (7, 8, 9): pgettext_lazy("line", "the bottom row"),
    (1, 4, 7): pgettext_lazy("line", "the left column"),
    (2, 5, 8): pgettext_lazy("line", "the middle column"),
    (3, 6, 9): pgettext_lazy("line", "the right column"),
    (1, 5, 9): pgettext_lazy("line", "the diagonal"),
    (3, 5, 7): pgettext_lazy("line", "the diagonal"),
}
KINDS = {
    Kind.WIN: pgettext_lazy("a skill", "Win"),
    Kind.BLOCK: pgettext_lazy("a skill", "Block"),
    Kind.FORK: pgettext_lazy("a skill", "Fork"),
    Kind.DEFEND: pgettext_lazy("a skill", "Stop a fork"),
    Kind.TRAP: pgettext_lazy("a skill", "Set a trap"),
}


def bidi_isolate(name: str) -> str:
    """Wrap a name so that, if it runs right to left, it does not reorder the words around it."""
    return name and f"{START}{name}{END}"


class Names(NamedTuple):
    """The players' names. An empty one is replaced by the mark."""

    x: str = ""
    o: str = ""

    def of(self, mark: Mark) -> str:
        return bidi_isolate(self.x if mark is Mark.X else self.o)

    def who(self, mark: Mark) -> str:
        return self.of(mark) or mark


NAMELESS = Names()


def names_to_html(sentence: str) -> SafeString:
    """Escape a sentence, and put each isolated name into a <bdi>, together with its full stop."""
    return SafeString(
        re.sub(f"{START}(.*?){END}([.,:!]?)", _name_element, conditional_escape(sentence))
    )


def _name_element(found: re.Match[str]) -> str:
    name, stop = found.groups()
    size = " long" if len(unescape(name)) > SHORT_NAME else ""
    return f'<span class="name{size}"><bdi>{name}</bdi>{stop}</span>'


def status(board: Position) -> str:
    if board.outcome is None:
        return _("Next player: %(mark)s") % {"mark": board.turn}
    return ending(board.outcome.winner)


def ending(winner: Mark | None) -> str:
    return _("Winner: %(mark)s") % {"mark": winner} if winner else _("It's a draw!")


def verdict(winner: Mark | None, side: Mark | None, names: Names = NAMELESS) -> str:
    """An ending's large line, for the player of `side` or for anyone."""
    if winner is None:
        return _("A draw")
    if side is None:
        return _("%(mark)s won!") % {"mark": names.who(winner)}
    return _("You won!") if winner is side else _("You lost")


def turn(mark: Mark, side: Mark | None) -> str:
    return _("Your turn") if mark is side else _("%(mark)s’s turn") % {"mark": mark}


def progress(step: int, game: AnyGame) -> str:
    if step == 0:
        return _("Before the first move")
    return _("Move %(number)d of %(total)d") % {"number": step, "total": game.length}


def place(number: int) -> str:
    """A square's name, such as "top left". In Ultimate, its board's name comes first."""
    board, within = divmod(number, 10)
    return f"{BOARDS[board]}, {PLACES[within]}" if board else str(PLACES[within])


def square(number: int, mark: Mark | None) -> str:
    if mark:
        return _("%(place)s, %(mark)s") % {"place": place(number), "mark": mark}
    return _("%(place)s, empty") % {"place": place(number)}


def position(board: Position) -> str:
    """A board in words, for those who cannot see its picture."""
    taken = [square(number, board[number]) for number in SQUARES if board[number]]
    if not taken:
        return _("An empty board")
    return _("Board: %(squares)s") % {"squares": "; ".join(taken)}


def list_entry(move: Move) -> str:
    return _("%(number)d. %(mark)s, %(place)s") % _details(move)


def last_move(move: Move | None) -> str:
    return _("Last move: %(mark)s, %(place)s") % _details(move) if move else ""


def announcement(moves: Iterable[Move], names: Names = NAMELESS) -> str:
    said = ({"mark": names.who(move.mark), "place": place(move.square)} for move in moves)
    return " ".join(_("%(mark)s plays %(place)s.") % each for each in said)


def hint(value: Value) -> str:
    if value.result is Result.DRAW:
        # Translators: a hint on a square, which leads to a drawn game; keep it short
        return _("Draw")
    sentence = _("Win in %(moves)d") if value.result is Result.WIN else _("Loss in %(moves)d")
    return sentence % {"moves": value.distance}


def result(winner: Mark | None, side: Mark | None) -> str:
    """A game's result for the player who had `side`, or neutrally if they had both."""
    if winner is None or side is None:
        return ending(winner)
    sentence = _("You won as %(mark)s") if winner is side else _("You lost as %(mark)s")
    return sentence % {"mark": side}


def _details(move: Move) -> dict[str, object]:
    return {"number": move.number, "mark": move.mark, "place": place(move.square)}


def join_sentences(*sentences: str) -> str:
    return " ".join(filter(None, sentences))
