"""What all lessons share: in which order and rounds they ask, and when they are done."""

import secrets
from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from enum import StrEnum
from random import Random
from typing import Any, Generic, NamedTuple, Self

from django.db.models import TextChoices
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, pgettext_lazy

from games.board.diagram import Diagram
from games.board.variants import Component, Variant
from games.core import notation
from games.core.game import GameT
from games.learn.progress import Progress, progress_in
from games.players.models import Mistake, Player
from games.web.refusals import RefusalError, play_or_refuse

IN_A_ROW = 5  # right answers finish a lesson that is about a rule rather than positions
COMES_BACK_AFTER = 3  # turns
ROUND = 5  # positions, unless the lesson is finished sooner
FIRST_ANSWER_ONLY = gettext_lazy("Only your first answer counts. Press “Next” to go on.")


class LessonAction(TextChoices):
    """All but ANSWER go on. Each has a name of its own, so that no double tap presses two."""

    ANSWER = "move"
    BEGIN = "begin", gettext_lazy("Next: try it")
    NEXT = "next", pgettext_lazy("position in a lesson", "Next")
    NEXT_ROUND = "round", gettext_lazy("Next round")
    REPEAT = "repeat", gettext_lazy("Another round")


class Stage(StrEnum):
    RULE = "rule"
    QUESTION = "question"
    ANSWERED = "answered"
    END = "end"  # of a round


class Briefing(NamedTuple):
    """What the player is told about a position before they answer."""

    task: object  # with %(mark)s and %(other)s
    rule: object
    example: Component | None
    steps: Sequence[object] = ()  # of the rule
    warning: str = ""


class Feedback(NamedTuple):
    words: str
    diagram: Diagram  # it stars the right squares if the answer is wrong


@dataclass(frozen=True)
class Lesson(ABC, Generic[GameT]):
    """Chooses the questions and keeps the count. A subclass judges the answers, and words them."""

    variant: Variant[GameT]
    name: str
    title: object
    positions: Mapping[int, str]  # their moves, by the number that progress remembers
    gist: object = ""
    picture: Component | None = None
    is_a_rule: bool = False
    is_own: bool = False  # it sets the player's mistakes
    due: frozenset[int] = frozenset()  # mistakes that were made again after they were learnt

    @classmethod
    def of_mistakes(cls, variant: Variant[GameT], name: str, rows: Mapping[int, Mistake]) -> Self:
        positions = {number: row.moves for number, row in rows.items()}
        due = frozenset(number for number, row in rows.items() if row.is_due)
        return cls(variant, name, _("Your mistakes"), positions, is_own=True, due=due)

    @abstractmethod
    def right_squares(self, asked: GameT) -> tuple[int, ...]: ...

    @abstractmethod
    def briefing(self, asked: GameT, *, is_open: bool = False) -> Briefing:
        """The task and the rule. While the question `is_open`, no example may give it away."""

    @abstractmethod
    def feedback(self, answered: GameT) -> Feedback: ...

    def varied(self, position: GameT, rng: Random) -> GameT:
        return position

    @property
    def total(self) -> int:
        return IN_A_ROW if self.is_a_rule else len(self.positions)

    def progress(self, player: Player) -> Progress:
        """Read the player's progress, and bring it up to date with their games."""
        progress = progress_in(player.session, self.name)
        # Clearing the history takes mistakes out of the lesson.
        missed = tuple(each for each in progress.missed if each[0] in self.positions)
        progress = progress._replace(missed=missed)
        if made_again := progress.done & self.due:
            progress = progress._replace(done=progress.done - made_again, answered="")
        if made_again or (progress.was_finished and self._not_done(progress)):  # a new round
            return progress._replace(results=(), asked=(), repeats=False, was_finished=False)
        return progress

    def done(self, progress: Progress) -> int:
        return self.total - len(self._not_done(progress))

    def is_finished(self, progress: Progress) -> bool:
        return self.done(progress) == self.total

    def stage(self, progress: Progress) -> Stage:
        if progress.answered:
            return Stage.ANSWERED
        if len(progress.results) == ROUND or (self.is_finished(progress) and not progress.repeats):
            return Stage.END
        return Stage.QUESTION if progress.turn or self.is_own else Stage.RULE

    def shown(self, progress: Progress) -> GameT:
        """The open position, with its answer if that has been given."""
        answered = progress.answered
        return self.variant.parse(answered) if answered else self.question(progress)[1]

    def results(self, progress: Progress) -> tuple[bool, ...]:
        """Whether each answer of this round was right."""
        if not progress.answered:
            return progress.results
        return (*progress.results, self.is_right(self.shown(progress)))

    def is_right(self, answered: GameT) -> bool:
        return answered.squares[-1] in self.right_squares(answered.before_last_move())

    def question(self, progress: Progress) -> tuple[int, GameT]:
        """The open position and its number. Both follow from the progress alone."""
        rng = Random(f"{progress.seed} {self.name} {progress.turn}")
        number = self._next_position(progress, rng)
        return number, self.varied(self.variant.parse(self.positions[number]), rng)

    def revision(self, progress: Progress) -> str:
        """Names one showing of one position, and whether it has been answered."""
        return f"{progress.turn}-{notation.write(self.shown(progress))}"

    def perform(self, progress: Progress, posted: dict[str, Any]) -> Progress:
        """The progress after an answer or a button. Raises RefusalError."""
        answers, stage = posted["do"] is LessonAction.ANSWER, self.stage(progress)
        is_current = posted["revision"] == self.revision(progress)
        is_same_turn = posted["revision"].startswith(f"{progress.turn}-")
        if answers and is_same_turn and stage is Stage.ANSWERED:
            raise RefusalError(FIRST_ANSWER_ONLY)
        if is_current and not answers and stage is Stage.QUESTION:
            raise RefusalError(_("Answer first: choose a square."))
        if not is_current or answers != (stage is Stage.QUESTION):
            raise RefusalError(_("That page was out of date, so nothing was counted."))
        return self.answer(progress, posted["square"]) if answers else self.go_on(progress)

    def answer(self, progress: Progress, square: int) -> Progress:
        """The progress after a turn's first answer. Raises RefusalError."""
        number, game = self.question(progress)
        answered = play_or_refuse(game, square)
        done, missed = progress.done, tuple(each for each in progress.missed if each[0] != number)
        if self.is_right(answered):
            done |= {min(len(done), IN_A_ROW - 1) if self.is_a_rule else number}
        else:
            missed += ((number, progress.turn + COMES_BACK_AFTER),)
            if self.is_a_rule and len(done) < IN_A_ROW:
                done = frozenset()
        moves, asked = notation.write(answered), (*progress.asked, number)
        return progress._replace(done=done, missed=missed, answered=moves, asked=asked)

    def go_on(self, progress: Progress) -> Progress:
        """The progress after Next, or after the button that begins a round."""
        finished = self.is_finished(progress)
        if progress.answered:
            progress = progress._replace(answered="", results=self.results(progress))
        else:
            progress = progress._replace(results=(), asked=(), repeats=finished)
        # The seed is drawn only now, as a lesson that is only looked at stores nothing.
        seed = progress.seed or 1 + secrets.randbelow(9999)
        return progress._replace(seed=seed, turn=progress.turn + 1, was_finished=finished)

    def _next_position(self, progress: Progress, rng: Random) -> int:
        """Pick among those that this round has asked least often, a missed one first."""
        missed, not_done = dict(progress.missed), self._not_done(progress)
        at_random = self.is_a_rule or not not_done
        candidates = list(self.positions) if at_random else [*not_done, *missed]
        fewest = min(map(progress.asked.count, candidates))
        waiting = [number for number in candidates if progress.asked.count(number) == fewest]
        to_repeat = [number for number in missed if number in waiting]
        if due := [number for number in to_repeat if missed[number] <= progress.turn]:
            return due[0]
        choices = [number for number in waiting if number not in missed] or to_repeat
        return rng.choice(choices) if at_random else choices[0]

    def _not_done(self, progress: Progress) -> list[int]:
        needed = range(IN_A_ROW) if self.is_a_rule else self.positions
        return [number for number in needed if number not in progress.done]


AnyLesson = Lesson[Any]
