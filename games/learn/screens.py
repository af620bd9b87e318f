"""A lesson, as its template shows it."""

from dataclasses import replace

from django.db.models import TextChoices
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, pgettext_lazy

from games.board.components import Button, Commentary
from games.board.diagram import Annotations, Diagram, Input
from games.board.wording import join_sentences
from games.core import notation
from games.core.game import AnyGame
from games.learn import course
from games.learn.lessons import ROUND, AnyLesson, Briefing, Stage
from games.learn.progress import Progress
from games.players.models import Player


class Action(TextChoices):
    """All but the first go on. Each has a name of its own, so that no double tap presses two."""

    ANSWER = "move"
    BEGIN = "begin", gettext_lazy("Next: try it")
    NEXT = "next", pgettext_lazy("position in a lesson", "Next")
    NEXT_ROUND = "round", gettext_lazy("Next round")
    REPEAT = "repeat", gettext_lazy("Another round")


def revision(lesson: AnyLesson, progress: Progress) -> str:
    """Names one showing of one position, and whether it has been answered."""
    return f"{progress.turn}-{notation.write(lesson.shown(progress))}"


def lesson_page(lesson: AnyLesson, player: Player) -> dict[str, object]:
    """Describe the lesson at the stage that the player has reached."""
    progress = lesson.progress(player)
    stage = lesson.stage(progress)
    game, finished = lesson.shown(progress), lesson.is_finished(progress)
    asked = game.truncate(game.length - 1) if progress.answered else game
    briefing = lesson.briefing(asked, is_open=stage is Stage.QUESTION)
    results = lesson.results(progress)
    rows = course.rows(player, lesson.variant)
    shown: dict[str, object]
    match stage:
        case Stage.RULE:
            shown = {"commentary": Commentary(_("The rule")), "buttons": _main(Action.BEGIN)}
        case Stage.QUESTION:
            shown = _question(lesson, game, briefing)
        case Stage.ANSWERED:
            shown = _answered(lesson, game, briefing, is_right=results[-1])
        case Stage.END:
            shown = _end(results, finished=finished)
    return {
        **shown,
        "name": lesson.name,
        "title": lesson.title,
        "variant": lesson.variant,
        "moves": notation.write(asked),
        "revision": revision(lesson, progress),
        "stage": stage,
        "briefing": briefing,
        "pips": [*results, *[None] * (ROUND - len(results))],
        "done": lesson.done(progress),
        "total": lesson.total,
        "counted": "" if progress.repeats and finished else _counted(lesson, progress),
        "finished": finished,
        "up_next": next((row.lesson for row in rows if not row.is_done), None),
    }


def _counted(lesson: AnyLesson, progress: Progress) -> str:
    in_a_row, learnt = _("%(done)d of %(total)d in a row"), _("%(done)d of %(total)d learnt")
    counts = {"done": lesson.done(progress), "total": lesson.total}
    return (in_a_row if lesson.is_a_rule else learnt) % counts


def _main(action: Action) -> tuple[Button]:
    return (Button(action, primary=True),)


def _question(lesson: AnyLesson, game: AnyGame, briefing: Briefing) -> dict[str, object]:
    mark, coach = game.board.turn, lesson.variant.coach
    task = str(briefing.task) % {"mark": mark, "other": mark.other}
    guidance = coach.guidance(game)  # it follows from the last move, which is then shown
    return {
        "diagram": Diagram(game, Input((mark,)), Annotations(last_move=bool(guidance))),
        "commentary": Commentary(
            task, detail=briefing.warning or guidance, announcement=coach.description(game)
        ),
        "buttons": (Button(Action.NEXT, enabled=False),),
    }


def _answered(
    lesson: AnyLesson, game: AnyGame, briefing: Briefing, *, is_right: bool
) -> dict[str, object]:
    words, diagram = lesson.feedback(game)
    announcement = lesson.variant.coach.announcement(game, game.length - 1)
    return {
        "diagram": replace(diagram, input=Input(refusal=first_answer_only())),
        "commentary": Commentary(
            verdict(is_right),
            detail=join_sentences(words, briefing.warning),
            announcement=announcement,
        ),
        "answer": "right" if is_right else "wrong",
        "buttons": (Button(Action.NEXT, primary=True, takes_focus=True),),
    }


def verdict(is_right: bool) -> str:
    # Translators: the verdict on an answer
    return _("Right!") if is_right else _("Not quite.")


def _end(results: tuple[bool, ...], *, finished: bool) -> dict[str, object]:
    counts = {"right": sum(results), "asked": len(results)}
    return {
        "commentary": Commentary(
            _("Lesson finished!") if finished else _("End of the round"),
            detail=_("You got %(right)d of %(asked)d right.") % counts if results else "",
        ),
        "buttons": (Button(Action.REPEAT),) if finished else _main(Action.NEXT_ROUND),
    }


def first_answer_only() -> str:
    return _("Only your first answer counts. Press “Next” to go on.")
