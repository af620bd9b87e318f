"""States of the lessons and the explorer."""

from games.learn.progress import Progress
from tests.browser.states.classic import lost
from tests.browser.states.registry import click, state
from tests.core import reference
from tests.support import store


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
