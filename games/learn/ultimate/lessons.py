"""Ultimate's three lessons: each rule in words, and what an answer made of it.

The core has the rules as functions, and learn/mining.py finds the positions.
"""

from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import NamedTuple

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from games.board import wording
from games.board.diagram import Annotations
from games.board.variants import ULTIMATE, UltimateThumbnail
from games.core.ultimate import notation, rules_of_thumb
from games.core.ultimate.board import UltimateBoard, UltimateGame
from games.learn.lessons import Briefing, Feedback, Lesson
from games.review.ultimate.diagram import StudyDiagram, ghosts


class RuleOutcome(NamedTuple):
    words: str
    reply: tuple[int, ...] = ()  # to draw, as (1)


class UltimateRule(NamedTuple):
    title: object
    gist: object
    task: object
    words: object
    moves: str  # of the example, whose last move is picked out
    explain: Callable[[UltimateBoard, int], RuleOutcome]

    @property
    def example(self) -> UltimateThumbnail:
        game = notation.parse(self.moves)
        return UltimateThumbnail(game.board, game.squares[-1], framed=True)


def _on_taking(board: UltimateBoard, square: int) -> RuleOutcome:
    if square in board.board_winners:
        sentence = _("Three in a row: you win the %(board)s.")
        return RuleOutcome(sentence % {"board": wording.BOARDS[square // 10]})
    return RuleOutcome(_("That wins no board. ★ would have won one."))


def _on_sending(board: UltimateBoard, square: int) -> RuleOutcome:
    after = board.play(square)
    reply = tuple(after.board_winners[:1])
    if reply and after.sent_to:
        sentence = _("That sends %(other)s to the %(board)s, and %(other)s wins it (1).")
    elif reply:
        sentence = _("That gives %(other)s a free choice, and %(other)s wins the %(board)s (1).")
    elif after.sent_to:
        sentence = _("%(other)s must play in the %(board)s, and cannot win it at once.")
    else:
        sentence = _("%(other)s has a free choice, but can win no board at once.")
    meant = reply[0] // 10 if reply else square % 10
    words = " ".join([sentence, _("★ would have given no board away.")]) if reply else sentence
    return RuleOutcome(words % {"other": after.turn, "board": wording.BOARDS[meant]}, reply)


def _on_freeing(board: UltimateBoard, square: int) -> RuleOutcome:
    after = board.play(square)
    if after.sent_to:
        sentence = _("The %(board)s is open, so %(other)s must play there.")
    else:
        sentence = _("The %(board)s is closed, so %(other)s may choose. ★ sends to an open one.")
    return RuleOutcome(sentence % {"other": after.turn, "board": wording.BOARDS[square % 10]})


RULES = {
    "take": UltimateRule(
        gettext_lazy("Take a board"),
        gettext_lazy("Three in a row wins it."),
        gettext_lazy("You are %(mark)s. Win a small board."),
        gettext_lazy(
            "Look for two of your marks in a line, in the board that you are sent to. The third "
            "wins that board, as X has just won the centre. With a free choice, look in every one."
        ),
        "5115522553",
        _on_taking,
    ),
    "send": UltimateRule(
        gettext_lazy("Mind where you send them"),
        gettext_lazy("Not to a board that they can win."),
        gettext_lazy("You are %(mark)s. Leave %(other)s no board to win."),
        gettext_lazy(
            "Here X has sent O to a board that O can win. So look first where your square sends "
            "them. If that board is closed they may choose, so then look in every open one."
        ),
        "5331133223",
        _on_sending,
    ),
    "free": UltimateRule(
        gettext_lazy("Give no free choice"),
        gettext_lazy("A closed board sets them free."),
        gettext_lazy("You are %(mark)s. Give %(other)s no free choice."),
        gettext_lazy(
            "Here O has sent X to a board that is closed, so X may play in any open one. "
            "A won or full board is closed. Take a square that sends them to an open one."
        ),
        "511552255335",
        _on_freeing,
    ),
}


class RuleLesson(Lesson[UltimateGame]):
    def right_squares(self, asked: UltimateGame) -> tuple[int, ...]:
        return rules_of_thumb.obedient_squares(asked.board, rules_of_thumb.RULES[self.name])

    def briefing(self, asked: UltimateGame, *, is_open: bool = False) -> Briefing:
        rule = RULES[self.name]
        return Briefing(rule.task, rule.words, rule.example)

    def feedback(self, answered: UltimateGame) -> Feedback:
        asked = answered.before_last_move()
        words, reply = RULES[self.name].explain(asked.board, answered.squares[-1])
        stars = Annotations(starred=() if self.is_right(answered) else self.right_squares(asked))
        diagram = StudyDiagram(answered, annotations=stars, ghosts=ghosts(answered, reply))
        return Feedback(words, diagram)


def file_of(name: str) -> Path:
    """The file of a lesson's positions, one a line. Saved progress relies on their order."""
    return Path(__file__).with_name(f"{name}.txt")


@cache
def lesson_of(name: str) -> RuleLesson:
    rule, positions = RULES[name], dict(enumerate(file_of(name).read_text("ascii").split()))
    return RuleLesson(
        ULTIMATE, name, rule.title, positions, rule.gist, rule.example, is_a_rule=True
    )
