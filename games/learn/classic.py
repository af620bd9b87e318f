"""The classic game's five lessons, in words for a child of nine, and practice on its mistakes.

core/rules_of_thumb.py has the same rules as functions.
"""

from functools import cache
from random import Random
from typing import NamedTuple

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from games.board import wording
from games.board.diagram import Annotations, Diagram
from games.board.drawing import Sketch, Thumbnail
from games.board.variants import CLASSIC
from games.core import notation, rules_of_thumb
from games.core.answers import Why, consequence
from games.core.board import Board, Line, Mark
from games.core.game import Game, Move
from games.core.kinds import Kind, kind_of, right_moves
from games.core.solver import Result, best_moves, position_value
from games.core.symmetry import SYMMETRIES, distinct_positions, shape, turned
from games.learn.lessons import Briefing, Feedback, Lesson
from games.players.models import Player

# %(other)s is the opponent's mark. A number in brackets is drawn on the board.
WORDS = {
    Why.COMPLETED: gettext_lazy("Three in a row."),
    Why.BLOCKED: gettext_lazy("%(other)s was about to complete %(line)s."),
    Why.FORKED: gettext_lazy("Two ways to win, and %(other)s can block only one."),
    Why.FORCES_FORK: gettext_lazy("You can force a fork, as the numbers show."),
    Why.TOOK_CENTRE: gettext_lazy("This early, the centre is safe."),
    Why.TOOK_CORNER: gettext_lazy("The centre is taken, so a corner is safe."),
    Why.FORCES_BLOCK: gettext_lazy("%(other)s must block (1), and gets no fork there."),
    Why.LEFT_NO_FORK: gettext_lazy("Now no square gives %(other)s a fork."),
    Why.HOLDS_DRAW: gettext_lazy("That is safe too: %(other)s cannot force a win."),
    Why.WINS_LATER: gettext_lazy("You could have completed %(line)s at once."),
    Why.LETS_ESCAPE: gettext_lazy("%(other)s answers (1) and gets away with a draw."),
    Why.LOSES_LINE: gettext_lazy("%(other)s completes %(line)s (1) and wins."),
    Why.ALLOWS_FORK: gettext_lazy("%(other)s answers (1) and has two ways to win."),
    Why.ALLOWS_TRAP: gettext_lazy("%(other)s can force a fork, as the numbers show."),
}


class ClassicRule(NamedTuple):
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
        """The rule's picture, in the colours of someone who plays `side`."""
        own = self.board.turn
        recoloured = {own: side, own.other: side.other}
        board = Board(tuple(mark and recoloured[mark] for mark in self.board.cells))
        marks = (side, side.other, side)
        moves = (Move(n + 1, marks[n], int(square)) for n, square in enumerate(self.then))
        threatening = side.other if self.lines_are_theirs else side
        return Thumbnail(board, sketch=Sketch(threatening, self.lines, tuple(moves)))


RULES = {
    Kind.WIN: ClassicRule(
        gettext_lazy("Two in a line? Take the third."),
        gettext_lazy("You are %(mark)s. Make three in a row."),
        gettext_lazy(
            "Look for two of your marks in one line. If its third square is empty, take it and win."
        ),
        position="1425",
        then="3",
        lines=((1, 2, 3),),
    ),
    Kind.BLOCK: ClassicRule(
        gettext_lazy("They have two in a line? Get in the way."),
        gettext_lazy("You are %(mark)s. Stop %(other)s from winning."),
        gettext_lazy(
            "If they have two marks in one line, take its third square first. That is a block."
        ),
        position="152",
        then="3",
        lines=((1, 2, 3),),
        lines_are_theirs=True,
    ),
    Kind.FORK: ClassicRule(
        gettext_lazy("Make two ways to win at once."),
        gettext_lazy("You are %(mark)s. Make two ways to win."),
        gettext_lazy(
            "Look for a square that gives you two ways to win at once. That is a fork. "
            "They can block only one, so you win."
        ),
        position="1593",
        then="7",
        lines=((1, 4, 7), (7, 8, 9)),
    ),
    Kind.DEFEND: ClassicRule(
        gettext_lazy("See the danger before it comes."),
        gettext_lazy("You are %(mark)s. Find a safe square."),
        gettext_lazy("A fork is two ways to win at once. Use the first rule that fits:"),
        position="159",
        then="28",
        lines=((2, 5, 8),),
        steps=(
            gettext_lazy(
                "At most two marks on the board? Take the centre. If that is gone, take a corner."
            ),
            gettext_lazy("Leave them no square on which to make a fork."),
            gettext_lazy(
                "If you cannot, make two in a line. Their block must not give them a fork."
            ),
        ),
    ),
    Kind.TRAP: ClassicRule(
        gettext_lazy("Think three moves ahead."),
        gettext_lazy("You are %(mark)s. Set a trap."),
        gettext_lazy(
            "Make two in a line (1), so that they must block (2). Then make a fork (3). "
            "If their block makes two in a line, your fork must block that too."
        ),
        position="52",
        then="197",
        lines=((1, 4, 7), (3, 5, 7)),
    ),
}


class Explanation(NamedTuple):
    words: str
    sketch: Sketch
    stars: tuple[int, ...]  # none if the answer is right


def explain_answer(board: Board, square: int) -> Explanation:
    why, mark, lines, moves = consequence(board, square)
    words = str(WORDS[why]) % {"other": board.turn.other, "line": lines and wording.LINES[lines[0]]}
    stars = () if square in right_moves(board) else best_moves(board)
    words = f"{words} {_about_the_stars(board)}" if stars else words
    return Explanation(words, Sketch(mark, lines, moves), stars)


def _about_the_stars(board: Board) -> str:
    if position_value(board).result is Result.WIN:
        return _("A starred square would have won.")
    return _("A starred square was safe.")


class ClassicLesson(Lesson[Game]):
    def right_squares(self, asked: Game) -> tuple[int, ...]:
        return right_moves(asked.board)

    def briefing(self, asked: Game, *, is_open: bool = False) -> Briefing:
        board, warning = asked.board, ""
        kind = kind_of(board) or Kind.DEFEND
        if rules_of_thumb.is_exception(kind, board):
            warning = _("This position is an exception: the rules can go wrong here.")
        rule = RULES[kind]
        gives_it_away = is_open and shape(rule.board) == shape(board)
        example = None if gives_it_away else rule.example(board.turn)
        return Briefing(rule.task, rule.words, example, rule.steps, warning)

    def feedback(self, answered: Game) -> Feedback:
        asked = answered.before_last_move()
        words, sketch, stars = explain_answer(asked.board, answered.squares[-1])
        annotations = Annotations(starred=stars, sketch=sketch)
        return Feedback(words, Diagram(answered, annotations=annotations))

    def varied(self, position: Game, rng: Random) -> Game:
        """Turn the position at random. A mistake stays as it was made, to be recognised."""
        return position if self.is_own else turned(position, rng.choice(SYMMETRIES))


@cache
def lesson_of(kind: Kind) -> ClassicLesson:
    games = (game for game in _tricky_positions() if kind_of(game.board) is kind)
    return ClassicLesson(
        CLASSIC,
        kind.value,
        wording.KINDS[kind],
        dict(enumerate(map(notation.write, games))),
        RULES[kind].gist,
        RULES[kind].example(),
        is_a_rule=kind in (Kind.WIN, Kind.BLOCK),
    )


def own_mistakes(player: Player) -> ClassicLesson:
    rows = {_numbers()[row.shape]: row for row in player.mistakes.filter(variant_name=CLASSIC.name)}
    return ClassicLesson.of_mistakes(CLASSIC, "mistakes", rows)


def mistake_number(position: Game) -> int:
    """The number under which progress remembers a position, in whichever game it came up."""
    return _numbers()[shape(position.board)]


@cache
def _tricky_positions() -> tuple[Game, ...]:
    """Every position that has a wrong square. Saved progress relies on this order."""
    of_a_kind = (game for game in distinct_positions() if kind_of(game.board))
    return tuple(game for game in of_a_kind if right_moves(game.board) != game.board.legal_moves)


@cache
def _numbers() -> dict[str, int]:
    return {shape(game.board): place for place, game in enumerate(_tricky_positions())}
