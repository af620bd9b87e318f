"""States of Ultimate and its review."""

from django.template.loader import render_to_string
from django.utils import translation
from playwright.sync_api import expect

from games.board.ultimate.variant import ULTIMATE
from games.review.ultimate.analyses import Unfinished
from tests.browser.states.registry import click, state
from tests.support import games
from tests.ultimate import examples


def ultimate(new, moves="", **settings):
    """With these moves on the board."""
    tab = new().open("/ultimate/").choose(**settings or {"difficulty": "easy"})
    visitor = tab.as_visitor()
    games.put_on_the_board(visitor, moves, ULTIMATE)
    return tab.adopt(visitor).open("/ultimate/")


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
    return ultimate(new, examples.X_WINS, side="O")


@state
def ultimate_drawn(new):
    return ultimate(new, examples.DRAWN)


@state
def ultimate_past_position(new):
    return click(ultimate_lost(new), "#step-12")


@state
def ultimate_analysing(new):
    """Behind two others."""
    tab, answers = new(), iter([Unfinished(is_running=True, percent=40, ahead=2)])

    def answer_once(route):
        for unfinished in answers:
            with translation.override(route.request.headers["page-language"]):
                meter = render_to_string(
                    "review/ultimate/layout.html#meter", {"unfinished": unfinished}
                )
            route.fulfill(status=202, body=meter)

    tab.page.route("**/*progress=1", answer_once)
    tab.open(f"/ultimate/review/{examples.X_WINS}/?as=O&vs=easy")
    expect(tab.page.locator("#progress progress")).to_be_visible()
    return tab


def analysed(new, address):
    tab = new().open(f"/ultimate/{address}")
    expect(tab.page.locator("#analyse")).to_have_count(0, timeout=60_000)
    return tab.settle()


@state
def ultimate_deciding_move(new):
    return analysed(new, f"review/{examples.LOST_BY_SMALL_STEPS}/?as=X&vs=tricky&analyse=1")


@state
def ultimate_missed_win(new):
    return analysed(new, f"review/{examples.WIN_THROWN_AWAY}/?as=X&vs=hard&step=38&analyse=1")


@state
def ultimate_forced_win(new):
    return analysed(new, f"review/{examples.LOST_BY_SMALL_STEPS}/?step=30&analyse=1")


@state
def ultimate_review_of_a_win(new):
    return analysed(new, f"review/{examples.X_WINS}/?as=X&vs=hard&step=17&analyse=1")


@state
def ultimate_analysis_board(new):
    return analysed(new, f"explore/{examples.LOST_BY_SMALL_STEPS[:36]}/?review=5996&step=2")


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
