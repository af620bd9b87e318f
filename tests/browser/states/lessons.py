"""States of the lessons and the explorer."""

from games.board.variants import ULTIMATE
from games.core.board import Mark
from games.core.opponent import Difficulty
from games.learn.progress import Progress
from tests.browser.states.classic import lost
from tests.browser.states.registry import click, state
from tests.core import reference
from tests.support import games, store
from tests.support.ultimate import examples, study
from tests.support.ultimate import reference as ultimate


def answer(tab, right):
    cells = tab.board
    return tab.play(
        next(s for s in reference.empty(cells) if (s in reference.right(cells)) == right)
    )


def question(tab, name):
    return click(tab.open(f"/learn/{name}/"), "#begin")


@state
def course(new):
    return answer(question(new(), "win"), True).open("/learn/")


@state
def course_finished(new):
    tab = question(new(), "win")
    visitor = tab.as_visitor()
    for name, total in {"win": 5, "block": 5, "fork": 26, "defend": 32, "trap": 10}.items():
        store.change_session(
            visitor, {f"lesson {name}": Progress(1, range(total), total).as_json()}
        )
    return tab.adopt(visitor).open("/learn/")


@state
def lesson_finished(new):
    return click(answer(mistakes(new), True), "#next")


@state
def lesson_rule(new):
    return new().open("/learn/defend/")


@state
def lesson_with_its_rule(new):
    return click(question(new(), "trap"), "#show-rule")


@state
def end_of_a_round(new):
    tab = question(new(), "fork")
    for right in (True, True, False, True, True):
        click(answer(tab, right), "#next")
    return tab


@state
def lesson(new):
    return question(new(), "defend")


@state
def lesson_wrong(new):
    return answer(question(new(), "defend"), False)


@state
def mistakes(new):
    return lost(new).open("/learn/mistakes/")


@state
def explorer(new):
    return new().open("/explore/159/")


@state
def explorer_start(new):
    return new().open("/explore/")


@state
def explorer_exercise(new):
    return click(click(explorer_tree(new), "#scores"), ".options summary")


@state
def explorer_tree(new):
    return new().open("/explore/159287/")


@state
def course_with_mistakes(new):
    return answer(mistakes(new), True).open("/learn/")


@state
def explorer_pruning(new):
    return click(new().open("/explore/914578/"), "#pruning")


def ultimate_answer(tab, name, right):
    moves = tab.page.locator("[data-moves]").get_attribute("data-moves")
    obedient = ultimate.obedient(name, moves)
    return tab.play([next(s for s in ultimate.legal(moves) if (s in obedient) == right)])


@state
def ultimate_lesson_start(new):
    return new().open("/learn/send/")


@state
def ultimate_lesson(new):
    return question(new(), "free")


@state
def ultimate_lesson_wrong(new):
    return ultimate_answer(question(new(), "send"), "send", False)


@state
def ultimate_own_mistake(new):
    tab = new().open()
    lost = games.Played(ULTIMATE.parse(examples.LOST_BY_SMALL_STEPS), Difficulty.HARD, Mark.X)
    visitor = games.give(tab.as_visitor(), [lost])
    study.reviewed(visitor, examples.LOST_BY_SMALL_STEPS)
    return tab.adopt(visitor).open("/learn/ultimate-mistakes/")


@state
def ultimate_own_mistake_again(new):
    tab = ultimate_own_mistake(new)
    moves = tab.page.locator("[data-moves]").get_attribute("data-moves")
    return tab.play([examples.LOST_BY_SMALL_STEPS.removeprefix(moves)[:2]])


@state
def no_own_mistakes(new):
    return new().open("/learn/ultimate-mistakes/")
