"""States of Ultimate and its review."""

from games.board.variants import ULTIMATE
from games.core.board import Mark
from tests.browser.states.registry import click, state
from tests.support import games, store
from tests.support.ultimate import examples


def ultimate(new, moves="", **settings):
    """With these moves on the board."""
    tab = new().open("/ultimate/").choose(**settings or {"difficulty": "easy"})
    visitor = tab.as_visitor()
    games.put_on_the_board(visitor, moves, ULTIMATE)
    return tab.adopt(visitor).open("/ultimate/")


def with_findings(tab):
    if tab.scripts:
        tab.page.locator("#findings", has_text="%").wait_for()
    return tab


@state
def ultimate_empty(new):
    return new().open("/ultimate/")


@state
def ultimate_rules(new):
    return click(ultimate_empty(new), "#show-rules")


@state
def ultimate_thinking(new):
    tab = ultimate_empty(new)
    tab.page.evaluate("() => (htmx.config.timeout = 0)")
    tab.slow_down(600_000).square(53).click()
    return tab


@state
def ultimate_hint(new):
    return click(ultimate(new, examples.X_WINS[:28]), "#hints")


@state
def ultimate_free_choice(new):
    return ultimate(new, examples.FOUR_CLOSED, mode="local")


@state
def ultimate_put_aside(new):
    return click(ultimate(new, "5551"), "#new")


@state
def ultimate_back_with_a_free_choice(new):
    tab = click(ultimate_free_choice(new), "#new").play([55])
    return click(tab.open("/history/"), "[value=continue]")


@state
def ultimate_won(new):
    return ultimate(new, examples.X_WINS[:-2]).play([examples.X_WINS[-2:]])


@state
def ultimate_lost(new):
    return with_findings(ultimate(new, examples.LOST_BY_SMALL_STEPS))


@state
def ultimate_lost_three_times(new):
    tab = ultimate(new, examples.LOST_BY_SMALL_STEPS, difficulty="tricky")
    lost = games.Played(ULTIMATE.parse(examples.X_WINS), "tricky", Mark.O)
    store.add(tab.as_visitor(), [lost.as_row(), lost.as_row()])
    return with_findings(tab.open("/ultimate/"))


@state
def ultimate_drawn(new):
    return ultimate(new, examples.DRAWN)


@state
def ultimate_past_position(new):
    return click(ultimate_lost(new), "#step-12")


def analysed(new, address):
    return new().open(f"/ultimate/{address}")


@state
def ultimate_deciding_move(new):
    return analysed(new, f"review/{examples.LOST_BY_SMALL_STEPS}/?as=X&vs=tricky")


@state
def ultimate_missed_win(new):
    return analysed(new, f"review/{examples.WIN_THROWN_AWAY}/?as=X&vs=hard&step=38")


@state
def ultimate_forced_win(new):
    return analysed(new, f"review/{examples.LOST_BY_SMALL_STEPS}/?step=30")


@state
def ultimate_expected_line(new):
    return analysed(new, f"review/{examples.DECIDED_QUIETLY}/?as=X&vs=master")


@state
def ultimate_poor_move_tried(new):
    return analysed(new, f"explore/{examples.DECIDED_QUIETLY[:62]}/")


@state
def ultimate_review_of_a_win(new):
    return analysed(new, f"review/{examples.X_WINS}/?as=X&vs=hard&step=17")


@state
def ultimate_analysis_board(new):
    return analysed(new, f"explore/{examples.LOST_BY_SMALL_STEPS[:36]}/?review=5996&step=2")


@state
def ultimate_analysis_of_the_empty_board(new):
    return analysed(new, "explore/")


@state
def ultimate_analysis_of_an_ending(new):
    return analysed(new, f"explore/{examples.X_WINS}/")


@state
def ultimate_estimates_and_results(new):
    return analysed(new, f"explore/{examples.WIN_THROWN_AWAY[:62]}/")


@state
def ultimate_best_line(new):
    return analysed(new, f"explore/{examples.WIN_THROWN_AWAY[:74]}/?line=1")


@state
def ultimate_retry_of_a_long_named_square(new):
    tab = ultimate_won(new).open("/ultimate/review/55588886/?as=O&vs=tricky&step=4")
    return click(tab, "#retry")


@state
def ultimate_retry_with_a_game_put_aside(new):
    tab = ultimate(new, "5551").open(f"/ultimate/review/{examples.X_WINS}/?vs=medium&step=11")
    return click(tab, "#retry")
