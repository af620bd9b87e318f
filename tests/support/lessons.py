"""Working through a lesson by its own form."""

from tests.core import reference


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
