"""States of the classic game and its review."""

from tests.browser.states.registry import click, state
from tests.support import games


def two_players(new):
    return new().open().choose(mode="local")


@state
def empty(new):
    return new().open()


@state
def thinking(new):
    tab = new().open().choose(difficulty="beginner")
    tab.page.evaluate("() => (htmx.config.timeout = 0)")
    tab.slow_down(600_000).square(5).click()
    return tab


@state
def won(new):
    return two_players(new).play(253648791)


@state
def drawn(new):
    return two_players(new).play(123546879)


@state
def lost(new):
    return new().open().choose(difficulty="hard").play(124)


@state
def won_against_the_computer(new):
    return click(new().open("/review/1593748/?step=6"), "#retry").play(8)


@state
def put_aside(new):
    return click(new().open().play(5), "#new")


def on_the_board(new, moves, earlier=(), **settings):
    tab = new().open()
    visitor = tab.as_visitor()
    for each in (*earlier, moves):
        visitor.open().choose(**settings).press("#new")
        games.put_on_the_board(visitor, each)
    return tab.adopt(visitor).open()


@state
def lost_on_the_second_move(new):
    return on_the_board(new, 1593748, side="O")


@state
def third_loss_with_a_win_passed_over(new):
    return on_the_board(new, 142596, earlier=[142596] * 2)


@state
def practice_lost_with_a_game_put_aside(new):
    tab = new().open().choose(difficulty="hard").play(5)
    return click(tab.open("/explore/1523/"), ".primary").play(4)


@state
def last_step_of_that_practice(new):
    return click(practice_lost_with_a_game_put_aside(new), "#step-6")


@state
def offline_in_that_practice(new):
    tab = practice_lost_with_a_game_put_aside(new)
    tab.page.context.set_offline(True)
    return click(tab, "#new")


@state
def continued_over_another_game(new):
    return click(put_aside(new).play(1).open("/history/"), "[value=continue]")


@state
def out_of_date(new):
    tab = lost(new)
    click(tab.another().open(), "#undo").play(9)
    return click(tab, "#again")


@state
def help_unfolded(new):
    return click(new().open(), ".help summary")


@state
def stepped_to_the_end(new):
    return two_players(new).play(12539).open("/?step=5")


@state
def hints(new):
    return click(two_players(new).play(1425), "#hints")


@state
def past_position(new):
    return click(two_players(new).play(1593), "#step-2")


@state
def practice(new):
    return click(lost(new), "#again")


@state
def review_of_a_trap(new):
    return new().open("/review/1259/?as=O&vs=hard&from=/history/&step=2")


@state
def review(new):
    return new().open("/review/1593748/")


@state
def lost_on_the_first_move(new):
    return on_the_board(new, 12539, side="O")


@state
def retry_with_a_game_put_aside(new):
    return click(new().open().play(5).open("/review/1593748/?as=O&vs=medium"), "#retry")


@state
def two_players_under_way(new):
    return two_players(new).play(15)


@state
def nothing_to_undo(new):
    tab = new().open()
    return tab.click(tab.page.locator("#undo"), force=True)


@state
def settings_unfolded(new):
    tab = new().open()
    tab.page.set_viewport_size({"width": 360, "height": 560})
    return click(tab, "#show-settings")


@state
def review_of_a_resignation(new):
    return new().open("/review/12596/?as=X&vs=online&resigned=O&from=/history/")
