"""The five lessons of the classic game, and its mistakes."""

from functools import cache
from random import Random

from django.utils.translation import gettext as _

from games.board import wording
from games.board.diagram import Annotations, Diagram
from games.board.variants.classic import CLASSIC
from games.core import notation, rules_of_thumb
from games.core.game import Game
from games.core.kinds import Kind, kind_of, right_moves
from games.core.symmetry import SYMMETRIES, distinct_positions, shape, turned
from games.learn.classic import feedback
from games.learn.classic.rules import RULES
from games.learn.lessons import Briefing, Feedback, Lesson
from games.players.models import Player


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
        asked = answered.truncate(answered.length - 1)
        words, sketch, stars = feedback.on(asked.board, answered.squares[-1])
        annotations = Annotations(starred=stars, sketch=sketch)
        return Feedback(words, Diagram(answered, annotations=annotations))

    def varied(self, position: Game, rng: Random) -> Game:
        """A mistake is easier to recognise the way it was made."""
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
    """What progress remembers a position by, in whichever game it came up."""
    return _numbers()[shape(position.board)]


@cache
def _tricky_positions() -> tuple[Game, ...]:
    """Every position that has a wrong square. Saved progress relies on this order."""
    of_a_kind = (game for game in distinct_positions() if kind_of(game.board))
    return tuple(game for game in of_a_kind if right_moves(game.board) != game.board.legal_moves)


@cache
def _numbers() -> dict[str, int]:
    return {shape(game.board): place for place, game in enumerate(_tricky_positions())}
