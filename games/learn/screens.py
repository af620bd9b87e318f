"""The course and a lesson, as their templates show them."""

from dataclasses import replace
from typing import NamedTuple

from django.db.models import TextChoices
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, pgettext_lazy

from games.board import wording
from games.board.cached_parts import Control
from games.board.screen import Screen
from games.core import notation, rules_of_thumb
from games.core.board import Board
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
    progress = lesson.progress(player)
    stage = lesson.stage(progress)
    game, finished = lesson.shown(progress), lesson.is_finished(progress)
    board = game.truncate(game.length - 1).board if progress.answered else game.board
    kind = kind_of(board) or Kind.DEFEND
    rule, results = RULES[kind], lesson.results(progress)
    screen = Screen(game, "", revision=revision(lesson, progress), reviewable=False)
    match stage:
        case Stage.RULE:
            screen = replace(screen, status=_("The rule"), controls=_main(Action.BEGIN))
        case Stage.QUESTION:
            screen = _question(screen, rule)
        case Stage.ANSWERED:
            screen = _answered(screen, board)
        case Stage.END:
            screen = _end(screen, results, finished=finished)
    is_asked = stage in (Stage.QUESTION, Stage.ANSWERED)
    if is_asked and rules_of_thumb.is_exception(kind, board):
        warning = _("This position is an exception: the rules can go wrong here.")
        screen = (
            replace(screen, postscript=warning)
            if screen.message
            else replace(screen, message=warning)
        )
    gives_it_away = stage is Stage.QUESTION and shape(rule.board) == shape(board)
    return {
        "title": _title(lesson),
        "screen": screen,
        "stage": stage,
        "is_asked": is_asked,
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


def _question(screen: Screen, rule: Rule) -> Screen:
    board = screen.game.board
    return replace(
        screen,
        status=str(rule.task) % {"mark": board.turn, "other": board.turn.other},
        spoken=f"{wording.position(board)}.",
        plays=(board.turn,),
        marks_last_move=False,
        controls=(Control(Action.NEXT, enabled=False),),
    )


def _answered(screen: Screen, board: Board) -> Screen:
    game = screen.game
    words, sketch, stars = feedback.on(board, game.squares[-1])
    right = not stars
    return replace(
        screen,
        # Translators: the verdict on an answer
        status=_("Right!") if right else _("Not quite."),
        spoken=wording.announcement(game.moves[-1:]),
        halted=True,
        refusal=first_answer_only(),
        message=words,
        answer="right" if right else "wrong",
        sketch=sketch,
        starred=stars,
        controls=_main(Action.NEXT),
    )


def _end(screen: Screen, results: tuple[bool, ...], *, finished: bool) -> Screen:
    counts = {"right": sum(results), "asked": len(results)}
    return replace(
        screen,
        status=_("Lesson finished!") if finished else _("End of the round"),
        message=_("You got %(right)d of %(asked)d right.") % counts if results else "",
        controls=(Control(Action.REPEAT),) if finished else _main(Action.NEXT_ROUND),
    )


def first_answer_only() -> str:
    return _("Only your first answer counts. Press “Next” to go on.")
