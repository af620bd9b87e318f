"""The course, and the context of a lesson at each of its stages."""

from dataclasses import replace
from typing import NamedTuple

from django.utils.translation import gettext as _

from games.board import wording
from games.board.components import BoardContext, Button, Commentary
from games.board.diagram import Annotations, Diagram, Input
from games.board.variants import AnyVariant
from games.board.wording import join_sentences
from games.core import notation
from games.core.game import AnyGame
from games.learn import classic
from games.learn.lessons import FIRST_ANSWER_ONLY, ROUND, AnyLesson, Briefing, LessonAction, Stage
from games.learn.progress import Progress
from games.learn.ultimate import lessons as ultimate
from games.learn.ultimate.lessons import RULES
from games.players.models import Player


class CourseRow(NamedTuple):
    lesson: AnyLesson
    done: int

    @classmethod
    def of(cls, lesson: AnyLesson, player: Player) -> "CourseRow":
        return cls(lesson, lesson.done(lesson.progress(player)))

    @property
    def is_done(self) -> bool:
        return self.done == self.lesson.total


def all_lessons() -> dict[str, AnyLesson]:
    """The lessons of both games by name, without the player's own mistakes."""
    both: list[AnyLesson] = [
        *map(classic.lesson_of, wording.KINDS),
        *map(ultimate.lesson_of, RULES),
    ]
    return {lesson.name: lesson for lesson in both}


def course_rows(player: Player, variant: AnyVariant) -> list[CourseRow]:
    return [
        CourseRow.of(lesson, player)
        for lesson in all_lessons().values()
        if lesson.variant is variant
    ]


class LessonContext(BoardContext):
    lesson: AnyLesson
    title: object
    stage: Stage
    briefing: Briefing
    buttons: tuple[Button, ...]
    answer: str  # "right" or "wrong", once it is given
    moves: str  # that lead to the position asked
    revision: str
    pips: list[bool | None]  # for each position of the round, whether it was answered right
    done: int
    counted: str  # the same in words
    finished: bool
    up_next: AnyLesson | None


def lesson_context(lesson: AnyLesson, player: Player) -> LessonContext:
    """The lesson at the stage that the player has reached."""
    progress = lesson.progress(player)
    stage, results = lesson.stage(progress), lesson.results(progress)
    game, finished = lesson.shown(progress), lesson.is_finished(progress)
    asked = game.before_last_move() if progress.answered else game
    briefing = lesson.briefing(asked, is_open=stage is Stage.QUESTION)
    diagram, answer = None, ""
    match stage:
        case Stage.RULE:
            commentary = Commentary(_("The rule"))
            button = Button(LessonAction.BEGIN, primary=True)
        case Stage.QUESTION:
            diagram, commentary = _question(lesson, game, briefing)
            button = Button(LessonAction.NEXT, enabled=False)
        case Stage.ANSWERED:
            diagram, commentary = _feedback(lesson, game, briefing, is_right=results[-1])
            button = Button(LessonAction.NEXT, primary=True, takes_focus=True)
            answer = "right" if results[-1] else "wrong"
        case Stage.END:
            commentary = _summary(results, finished=finished)
            action = LessonAction.REPEAT if finished else LessonAction.NEXT_ROUND
            button = Button(action, primary=not finished)
    unfinished = (row.lesson for row in course_rows(player, lesson.variant) if not row.is_done)
    return LessonContext(
        variant=lesson.variant,
        diagram=diagram,
        commentary=commentary,
        lesson=lesson,
        title=lesson.title,
        stage=stage,
        briefing=briefing,
        buttons=(button,),
        answer=answer,
        moves=notation.write(asked),
        revision=lesson.revision(progress),
        pips=[*results, *[None] * (ROUND - len(results))],
        done=lesson.done(progress),
        counted="" if progress.repeats and finished else _counted(lesson, progress),
        finished=finished,
        up_next=next(unfinished, None),
    )


def _question(lesson: AnyLesson, game: AnyGame, briefing: Briefing) -> tuple[Diagram, Commentary]:
    mark, coach = game.board.turn, lesson.variant.coach
    task = str(briefing.task) % {"mark": mark, "other": mark.other}
    guidance = coach.guidance(game)  # it follows from the last move, which is then shown
    diagram = Diagram(game, Input((mark,)), Annotations(last_move=bool(guidance)))
    detail = briefing.warning or guidance
    return diagram, Commentary(task, detail=detail, announcement=coach.description(game))


def _feedback(
    lesson: AnyLesson, game: AnyGame, briefing: Briefing, *, is_right: bool
) -> tuple[Diagram, Commentary]:
    words, diagram = lesson.feedback(game)
    commentary = Commentary(
        # Translators: the verdict on an answer
        _("Right!") if is_right else _("Not quite."),
        detail=join_sentences(words, briefing.warning),
        announcement=lesson.variant.coach.announcement(game, game.length - 1),
    )
    return replace(diagram, input=Input(refusal=str(FIRST_ANSWER_ONLY))), commentary


def _summary(results: tuple[bool, ...], *, finished: bool) -> Commentary:
    counts = {"right": sum(results), "asked": len(results)}
    return Commentary(
        _("Lesson finished!") if finished else _("End of the round"),
        detail=_("You got %(right)d of %(asked)d right.") % counts if results else "",
    )


def _counted(lesson: AnyLesson, progress: Progress) -> str:
    in_a_row, learnt = _("%(done)d of %(total)d in a row"), _("%(done)d of %(total)d learnt")
    counts = {"done": lesson.done(progress), "total": lesson.total}
    return (in_a_row if lesson.is_a_rule else learnt) % counts
