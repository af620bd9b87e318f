"""Each lesson's rule, for a child of nine. core/rules_of_thumb.py has them as functions."""

from typing import NamedTuple

from django.utils.translation import gettext_lazy as _

from games.board.drawing import Sketch, Thumbnail
from games.core import notation
from games.core.board import Board, Line, Mark
from games.core.game import Move
from games.core.kinds import Kind


class Rule(NamedTuple):
    gist: object
    task: object
    words: object
    position: str  # of the example
    then: str  # the moves that it shows
    lines: tuple[Line, ...]
    steps: tuple[object, ...] = ()
    lines_are_theirs: bool = False

    @property
    def board(self) -> Board:
        return notation.parse(self.position).board

    def example(self, side: Mark = Mark.X) -> Thumbnail:
        """In the colours of someone who plays `side`."""
        own = self.board.turn
        recoloured = {own: side, own.other: side.other}
        board = Board(tuple(mark and recoloured[mark] for mark in self.board.cells))
        marks = (side, side.other, side)
        moves = (Move(n + 1, marks[n], int(square)) for n, square in enumerate(self.then))
        threatening = side.other if self.lines_are_theirs else side
        return Thumbnail(board, sketch=Sketch(threatening, self.lines, tuple(moves)))


RULES = {
    Kind.WIN: Rule(
        _("Two in a line? Take the third."),
        _("You are %(mark)s. Make three in a row."),
        _("Look for two of your marks in one line. If its third square is empty, take it and win."),
        position="1425",
        then="3",
        lines=((1, 2, 3),),
    ),
    Kind.BLOCK: Rule(
        _("They have two in a line? Get in the way."),
        _("You are %(mark)s. Stop %(other)s from winning."),
        _("If they have two marks in one line, take its third square first. That is a block."),
        position="152",
        then="3",
        lines=((1, 2, 3),),
        lines_are_theirs=True,
    ),
    Kind.FORK: Rule(
        _("Make two ways to win at once."),
        _("You are %(mark)s. Make two ways to win."),
        _(
            "Look for a square that gives you two ways to win at once. That is a fork. "
            "They can block only one, so you win."
        ),
        position="1593",
        then="7",
        lines=((1, 4, 7), (7, 8, 9)),
    ),
    Kind.DEFEND: Rule(
        _("See the danger before it comes."),
        _("You are %(mark)s. Find a safe square."),
        _("A fork is two ways to win at once. Use the first rule that fits:"),
        position="159",
        then="28",
        lines=((2, 5, 8),),
        steps=(
            _("At most two marks on the board? Take the centre. If that is gone, take a corner."),
            _("Leave them no square on which to make a fork."),
            _("If you cannot, make two in a line. Their block must not give them a fork."),
        ),
    ),
    Kind.TRAP: Rule(
        _("Think three moves ahead."),
        _("You are %(mark)s. Set a trap."),
        _(
            "Make two in a line (1), so that they must block (2). Then make a fork (3). "
            "If their block makes two in a line, your fork must block that too."
        ),
        position="52",
        then="197",
        lines=((1, 4, 7), (3, 5, 7)),
    ),
}
