import pytest

from games.core.ultimate import estimate
from games.core.ultimate.estimate import prospects, views
from games.core.ultimate.search import WIN, search, winning_square
from tests.core.ultimate.samples import random_game, steps


def test_the_views_offer_the_moves_of_the_rules_and_lead_to_the_same_boards():
    for before, square, after in steps():
        ours, index = views(before, before.turn), square // 10 - 1
        moves = {
            10 * board + place + 1: (our_view, their_view)
            for board in before.open_boards
            for place, our_view, their_view, *_ in ours[board - 1].moves
        }
        assert tuple(moves) == before.legal_moves
        assert moves[square] == (views(after, before.turn)[index], views(after, after.turn)[index])
        assert moves[square][0].won == (after.boards[index].winner is before.turn)
        assert [bool(view.moves) for view in ours] == [bool(b.free) for b in before.boards]


def two_moves_deep(board, depth=2):
    """Plain minimax over the rules, with the estimate worked out afresh in each position."""
    if winning_square(board):
        return WIN
    if not any(prospects(views(board, mark)) for mark in (board.turn, board.turn.other)):
        return 0
    scores = []
    for after in map(board.play, board.legal_moves):
        ours, theirs = views(after, board.turn), views(after, after.turn)
        target = theirs[after.sent_to - 1] if after.sent_to else None
        if depth > 1 or (depth and target and target.can_win):
            scores.append(-two_moves_deep(after, depth - 1))
        elif target:
            initiative = target.initiative + estimate.INITIATIVE_OF_BOARD[after.sent_to - 1]
            scores.append(prospects(ours) - prospects(theirs) * initiative)
        else:
            free = prospects(theirs) * estimate.FREE_INITIATIVE + estimate.FREE_BONUS
            scores.append(prospects(ours) - free)
    return max(scores)


def test_without_its_shortcuts_the_search_is_minimax_over_the_rules(monkeypatch):
    monkeypatch.setattr("games.core.ultimate.search.SKIP_MARGIN", 2 * WIN)
    boards = [board for seed in range(4) for board in list(random_game(seed).boards())[1:45:4]]
    assert {board.sent_to is None for board in boards} == {True, False}
    for board in boards:
        assert search(board, positions=0).score == pytest.approx(two_moves_deep(board))


def test_a_search_that_is_cut_short_still_gives_a_legal_square():
    for before, _, _ in steps()[::10]:
        assert search(before, positions=40).square in before.legal_moves
