"""Ultimate's three lessons. Their positions are mined; see learn/mining.py."""

from functools import cache
from pathlib import Path

from games.board.diagram import Annotations
from games.board.variants.ultimate import ULTIMATE
from games.core.ultimate import rules_of_thumb
from games.core.ultimate.board import UltimateGame
from games.learn.lessons import Briefing, Feedback, Lesson
from games.learn.ultimate.rules import RULES
from games.review.ultimate.diagram import StudyDiagram, ghosts


class RuleLesson(Lesson[UltimateGame]):
    def right_squares(self, asked: UltimateGame) -> tuple[int, ...]:
        return rules_of_thumb.obedient_squares(asked.board, rules_of_thumb.RULES[self.name])

    def briefing(self, asked: UltimateGame, *, is_open: bool = False) -> Briefing:
        rule = RULES[self.name]
        return Briefing(rule.task, rule.words, rule.example)

    def feedback(self, answered: UltimateGame) -> Feedback:
        asked = answered.truncate(answered.length - 1)
        words, reply = RULES[self.name].explain(asked.board, answered.squares[-1])
        stars = Annotations(starred=() if self.is_right(answered) else self.right_squares(asked))
        diagram = StudyDiagram(answered, annotations=stars, ghosts=ghosts(answered, reply))
        return Feedback(words, diagram)


def file_of(name: str) -> Path:
    """A game on each line. Saved progress relies on their order."""
    return Path(__file__).with_name(f"{name}.txt")


@cache
def lesson_of(name: str) -> RuleLesson:
    rule, positions = RULES[name], dict(enumerate(file_of(name).read_text("ascii").split()))
    return RuleLesson(
        ULTIMATE, name, rule.title, positions, rule.gist, rule.example, is_a_rule=True
    )
