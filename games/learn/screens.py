"""The course and a lesson, as their templates show them."""

from typing import NamedTuple

from django.db.models import TextChoices
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, pgettext_lazy

from games.board import wording
from games.board.cached_parts import Control
from games.board.commentary import Commentary
from games.board.diagram import Annotations, Diagram, Input
from games.core import notation, rules_of_thumb
from games.core.board import Board
from games.core.game import Game
from games.core.kinds import Kind, kind_of
from games.core.symmetry import shape
from games.learn import feedback
from games.learn.lessons import MISTAKES, ROUND, Lesson, Stage, lesson_of
from games.learn.progress import Progress
from games.learn.rules import RULES, Rule
from games.players.models import Player


class Action(TextChoices):
    """All but the first go on. Each has a name of its own, so that no double tap presses two."""

    ANSWER = "move"
    BEGIN = "begin", gettext_lazy("Next: try it")
    NEXT = "next", pgettext_lazy("position in a lesson", "Next")
    NEXT_ROUND = "round", gettext_lazy("Next round")
    REPEAT = "repeat", gettext_lazy("Another round")


class Row(NamedTuple):
    kind: Kind
    name: object
    rule: Rule
    done: int
    total: int


def course(player: Player) -> list[Row]:
    lessons = {kind: lesson_of(kind) for kind in wording.KINDS}
    return [
        Row(kind, wording.KINDS[kind], RULES[kind], each.done(each.progress(player)), each.total)
        for kind, each in lessons.items()
    ]


def revision(lesson: Lesson, progress: Progress) -> str:
    """Names one showing of one position, and whether it has been answered."""
    return f"{progress.turn}-{notation.write(lesson.shown(progress))}"


def lesson_page(lesson: Lesson, player: Player) -> dict[str, object]:
    """Describe the lesson at the stage that the player has reached."""
    progress = lesson.progress(player)
    stage = lesson.stage(progress)
    game, finished = lesson.shown(progress), lesson.is_finished(progress)
    board = game.truncate(game.length - 1).board if progress.answered else game.board
    kind = kind_of(board) or Kind.DEFEND
    rule, results = RULES[kind], lesson.results(progress)
    is_exception = rules_of_thumb.is_exception(kind, board)
    warning = (
        _("This position is an exception: the rules can go wrong here.") if is_exception else ""
    )
    shown: dict[str, object]
    match stage:
        case Stage.RULE:
            shown = {"commentary": Commentary(_("The rule")), "controls": _main(Action.BEGIN)}
        case Stage.QUESTION:
            shown = _question(game, rule, warning)
        case Stage.ANSWERED:
            shown = _answered(game, board, warning)
        case Stage.END:
            shown = _end(results, finished=finished)
    gives_it_away = stage is Stage.QUESTION and shape(rule.board) == shape(board)
    return {
        **shown,
        "title": _title(lesson),
        "revision": revision(lesson, progress),
        "stage": stage,
        "rule": rule,
        "example": None if gives_it_away else rule.example(board.turn),
        "pips": [*results, *[None] * (ROUND - len(results))],
        "done": lesson.done(progress),
        "total": lesson.total,
        "counted": "" if progress.repeats and finished else _counted(lesson, progress),
        "finished": finished,
        "up_next": next((row for row in course(player) if row.done < row.total), None),
    }


def _title(lesson: Lesson) -> object:
    return _("Your mistakes") if lesson.name == MISTAKES else wording.KINDS[Kind(lesson.name)]


def _counted(lesson: Lesson, progress: Progress) -> str:
    in_a_row, learnt = _("%(done)d of %(total)d in a row"), _("%(done)d of %(total)d learnt")
    counts = {"done": lesson.done(progress), "total": lesson.total}
    return (in_a_row if lesson.is_a_rule else learnt) % counts


def _main(action: Action) -> tuple[Control]:
    return (Control(action, primary=True),)


def _question(game: Game, rule: Rule, warning: str) -> dict[str, object]:
    board = game.board
    task = str(rule.task) % {"mark": board.turn, "other": board.turn.other}
    return {
        "diagram": Diagram(game, Input((board.turn,)), Annotations(last_move=False)),
        "commentary": Commentary(task, warning, announcement=f"{wording.position(board)}."),
        "controls": (Control(Action.NEXT, enabled=False),),
    }


def _answered(game: Game, asked: Board, warning: str) -> dict[str, object]:
    words, sketch, stars = feedback.on(asked, game.squares[-1])
    # Translators: the verdict on an answer
    verdict = _("Not quite.") if stars else _("Right!")
    annotations = Annotations(starred=stars, sketch=sketch)
    announcement = wording.announcement(game.moves[-1:])
    return {
        "diagram": Diagram(game, Input(refusal=first_answer_only()), annotations),
        "commentary": Commentary(verdict, words, warning, announcement=announcement),
        "answer": "wrong" if stars else "right",
        "controls": _main(Action.NEXT),
    }


def _end(results: tuple[bool, ...], *, finished: bool) -> dict[str, object]:
    counts = {"right": sum(results), "asked": len(results)}
    return {
        "commentary": Commentary(
            _("Lesson finished!") if finished else _("End of the round"),
            _("You got %(right)d of %(asked)d right.") % counts if results else "",
        ),
        "controls": (Control(Action.REPEAT),) if finished else _main(Action.NEXT_ROUND),
    }


def first_answer_only() -> str:
    return _("Only your first answer counts. Press “Next” to go on.")
