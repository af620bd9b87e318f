"""Practice on the mistakes that reviews have found. Answers are judged by the analysis board."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from hashlib import blake2b

from django.utils.translation import gettext as _

from games.board.diagram import Annotations
from games.board.variants import ULTIMATE
from games.core import notation
from games.core.ultimate.analysis import Grade, TurningPoint
from games.core.ultimate.board import UltimateGame
from games.core.ultimate.options import Options, weigh
from games.core.ultimate.reasons import visible_reason
from games.learn.lessons import Briefing, Feedback, Lesson
from games.players.models import Player
from games.review.ultimate import words
from games.review.ultimate.diagram import StudyDiagram


@dataclass(frozen=True)
class OwnMistakes(Lesson[UltimateGame]):
    played: Mapping[str, int | None] = field(default_factory=dict)  # by each position's moves

    def right_squares(self, asked: UltimateGame) -> tuple[int, ...]:
        """The good squares, less the one that the review blamed after a deeper search."""
        options, blamed = weigh(asked.board), self.played.get(notation.write(asked))
        return tuple(
            square
            for square in options.squares
            if square == options.standing.best
            or (square != blamed and Grade.of(_cost(asked, options, square)) is Grade.GOOD)
        )

    def briefing(self, asked: UltimateGame, *, is_open: bool = False) -> Briefing:
        rule = _(
            "You went wrong here in a game. Find a better square. It is right if the analysis "
            "board puts it less than 5 points below the best one."
        )
        return Briefing(_("You are %(mark)s. Find a good square."), rule, example=None)

    def feedback(self, answered: UltimateGame) -> Feedback:
        asked, move = answered.before_last_move(), answered.moves[-1]
        options = weigh(asked.board)
        before, after = options.standing, options.squares[move.square]
        best = before.line[0]
        if move.square == best:
            return Feedback(_("That is the computer’s own choice."), StudyDiagram(answered))
        chances = {"own": after.chance_of(move.mark), "best": before.chance_of(move.mark)}
        figures = _("That leaves you a chance of %(own)d%%. With ★ it is %(best)d%%.") % chances
        diagram = StudyDiagram(answered, annotations=Annotations(starred=(best,)))
        if self.is_right(answered):
            return Feedback(figures, diagram)
        reason = visible_reason(asked.board, TurningPoint(move, best, before, after))
        why = words.why(reason, move.mark) if reason else ""
        if move.square == self.played.get(notation.write(asked)):
            again = _("You played that in the game.")
            return Feedback(" ".join([again, why or _("★ was better.")]), diagram)
        return Feedback(why or figures, diagram)


def own_mistakes(player: Player) -> OwnMistakes:
    rows = {_number(row.shape): row for row in player.mistakes.filter(variant_name=ULTIMATE.name)}
    played = {row.moves: row.played for row in rows.values()}
    lesson = OwnMistakes.of_mistakes(ULTIMATE, "ultimate-mistakes", rows)
    return replace(lesson, played=played)


def _number(shape: str) -> int:
    """The number under which progress remembers a position, on whichever device it came up."""
    return int.from_bytes(blake2b(shape.encode(), digest_size=6).digest())


def _cost(asked: UltimateGame, options: Options, square: int) -> int:
    mover = asked.board.turn
    return options.standing.chance_of(mover) - options.squares[square].chance_of(mover)
