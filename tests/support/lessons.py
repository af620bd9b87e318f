"""Working through a lesson by its own form."""

from tests.core import reference
from tests.support.ultimate import reference as ultimate


def question(page):
    """Past the rule, an answer or the end of a round."""
    while not page.playable:
        page = page.press("#controls [name=do]")
    return page


def square_for(page, right):
    cells = page.board
    return next(s for s in reference.empty(cells) if (s in reference.right(cells)) == right)


def answer(page, right, htmx=False):
    return page.press(f"#square-{square_for(page, right)}", htmx=htmx)


def work_through(visitor, lesson, turns, right):
    """Posts as htmx does. Gives the positions met."""
    page, met = visitor.open(f"/learn/{lesson}/"), []
    url, form = page.form_of("#controls [name=do]")

    def post(**data):
        return visitor.request("POST", url, htmx=True, data=form | data)

    for _ in range(turns):
        if not page.playable:
            page = post(do="next", revision=page.revision)
        met.append(page.board)
        page = post(do="move", square=square_for(page, right), revision=page.revision)
        assert f'data-answer="{"right" if right else "wrong"}"' in page.response.text
        page = post(do="next", revision=page.revision)
    return met


def moves_asked(page):
    return page.html.select_one("[data-moves]")["data-moves"]


def work_through_ultimate(visitor, lesson, turns):
    """With right answers."""
    page = visitor.open(f"/learn/{lesson}/")
    for _ in range(turns):
        page = question(page)
        page = page.play(ultimate.obedient(lesson, moves_asked(page))[:1]).press("#next")
    return page
