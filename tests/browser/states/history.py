"""States of History."""

from random import Random

from games.board.variants import ULTIMATE
from tests.browser.states.registry import click, state
from tests.browser.states.ultimate import ultimate
from tests.support import games, progress


@state
def history_empty(new):
    return new().open("/history/")


@state
def history_full(new):
    tab = new().open()
    visitor = games.give(tab.as_visitor(), games.random_past(Random(1), 45))
    visitor.open().choose(mode="local").play(142)
    return tab.adopt(visitor).open("/history/")


@state
def history_unfolded(new):
    tab = history_full(new)
    for summary in tab.page.locator(".beside summary").all():
        summary.click()
    return tab


@state
def history_filtered(new):
    return history_full(new).open("/history/?result=unfinished&opponent=hard")


@state
def history_oldest_first(new):
    return click(click(history_full(new), "#order summary"), "#order [href*=oldest]")


@state
def clear_history(new):
    return new().open().play(5).open("/history/clear/")


@state
def history_of_both_games(new):
    tab = ultimate(new, "555119")
    visitor = games.give(tab.as_visitor(), games.random_past(Random(1), 30))
    games.give(visitor, games.random_past(Random(2), 9, ULTIMATE)).open().play(5)
    return tab.adopt(visitor).open("/history/")


@state
def history_with_the_ultimate_game_unfolded(new):
    return click(history_of_both_games(new), ".running + .running summary")


@state
def history_of_one_game(new):
    tab = new().open()
    return tab.adopt(progress.give_a_rising_trend(tab.as_visitor(), 1)).open("/history/")


@state
def history_with_a_trend(new):
    tab = new().open()
    return tab.adopt(progress.give_a_rising_trend(tab.as_visitor())).open("/history/")


@state
def history_with_a_filter_open(new):
    return click(history_full(new), "#opponent summary")
