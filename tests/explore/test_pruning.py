"""The explorer's counts and cuts, against a textbook alpha-beta that remembers nothing."""

import re
from functools import cache

import pytest

from games.core import notation
from games.core.game import Game
from games.core.pruning import alpha_beta, visited_by_minimax
from games.explore.views import tree_context
from tests.core import reference
from tests.explore.test_explorer import minimax


def after(cells):
    squares = [] if reference.winner(cells) else reference.empty(cells)
    return [reference.place(cells, square, reference.mover(cells)) for square in squares]


@cache
def size(cells):
    return 1 + sum(map(size, after(cells)))


def visit(cells, log, alpha=-99, beta=99):
    """Fail-hard, unlike the product's."""
    log.append(cells)
    if not after(cells):
        return minimax(cells)[0]
    for child in after(cells):
        score = visit(child, log, alpha, beta)
        if reference.mover(cells) == "O":
            alpha = max(alpha, score)
        else:
            beta = min(beta, score)
        if alpha >= beta:
            break
    return alpha if reference.mover(cells) == "O" else beta


def visited(cells):
    visit(cells, log := [])
    return log


def counts(page):
    found = page.html.select_one("[data-visited][data-pruned]")
    return int(found["data-visited"]), int(found["data-pruned"])


def test_both_counts_for_every_position():
    for board in reference.all_positions():
        cells = reference.text(board)
        assert visited_by_minimax(board) == size(cells)
        assert alpha_beta(board).visited == len(visited(cells))


def small_trees():
    level = [Game()]
    for length in range(1, 9):
        level = list(
            {(g := a.play(s)).board: g for a in level for s in a.board.legal_moves}.values()
        )
        yield from (game for game in level if length >= 6 and not game.board.outcome)


def test_every_small_tree_greys_what_is_cut_and_says_truly_why():
    explained = 0
    for game in small_trees():
        shown, root = tree_context(game, shows_pruning=True), reference.text(game.board)
        nodes = list(shown["tree"].walk())
        assert [reference.text(n.option.board) for n in nodes if not n.is_cut] == visited(root)
        cutting = [n for n in nodes if not n.is_cut and any(c.is_cut for c in n.children)]
        assert shown["cuts"] == cutting
        for node in cutting:
            cells = reference.text(node.option.board)
            earlier = after(root)[: after(root).index(cells)]
            assured, found = min(minimax(each)[0] for each in earlier), minimax(after(cells)[0])[0]
            assert re.sub("[+]", "", node.why.replace("−", "-")) == (
                f"X is already sure of {assured} by an earlier move. Here O has an answer that "
                f"scores {found}, so this move cannot be better for X, whatever is left to try."
            )
            assert minimax(cells)[0] >= found >= assured
            assert node.bound.replace("−", "-").replace("+", "") == f"≥ {found}"
            explained += 1
    assert explained > 500


@pytest.mark.parametrize("query", ["", "?scores=hidden", "?pruning=1"])
def test_the_pages_show_the_counts(visitor, query):
    assert counts(visitor.open(f"/explore/{query}")) == (549_946, 20_866)
    assert counts(visitor.open(f"/explore/14253/{query}")) == (1, 1)


def test_the_three_starters_are_what_they_are_called_and_one_has_a_cut(visitor):
    start = visitor.open("/explore/")
    names = start.texts(".starters a")
    win, block, cut = (start.follow(f".starters li:nth-child({n}) a") for n in (1, 2, 3))
    assert names == ["X wins at once", "X has to block", "One branch is cut"]
    for page, kind in [(win, "win"), (block, "block")]:
        cells = reference.text(notation.parse(page.response.url.path.split("/")[2]).board)
        assert (reference.mover(cells), reference.kind(cells)) == ("X", kind)
        assert "no branch of this tree can be cut" in page.follow("#pruning").text("#cuts")
    assert cut.texts("#cuts .letter") == cut.texts(".tree .letter") == ["A"]
    assert len(cut.html.select(".tree .cut")) == counts(cut)[0] - counts(cut)[1] > 0
    assert not cut.follow("#pruning").has(".cut, #cuts")


def test_a_worksheet_says_what_each_side_is_after_and_gives_no_score_away(visitor):
    page = visitor.open("/explore/915478/?pruning=1").follow("#scores")
    assert "O is after the highest score, and X the lowest." in page.text(".position")
    assert not page.has(".cut, #cuts")
