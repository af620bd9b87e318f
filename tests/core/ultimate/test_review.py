import pytest

from games.core.board import Mark
from games.core.ultimate.analysis import THOROUGH, Assessment, TurningPoint, assess, loss
from games.core.ultimate.board import UltimateGame
from games.core.ultimate.notation import parse
from games.core.ultimate.options import assess_checked, weigh
from games.core.ultimate.reasons import Fault, reason_for
from games.core.ultimate.review import deciding_move, review
from tests.core.ultimate.samples import random_game

GAME = parse("5551199112233445")  # X plays 55, 19, 12 and 34


@pytest.mark.parametrize(
    ("chances", "starred", "number"),
    [
        ([50, 20, 45, 40, 40, 30, 30, 22, 0], [], 5),  # the first slip was handed back
        ([50, 20, 44, 40, 40, 30, 30, 22, 0], [], 1),
        ([50, 42, 42, 38, 29, 5, 5, 4, 0], [], 1),  # the costliest came too late to save it
        ([50, 42, 42, 38, 30, 5, 5, 4, 0], [], 5),
        ([50, 25, 25, 20, 20, 5, 5, 4, 0], [1], 5),  # none was played at 30 or more
        ([50, 40, 40, 30, 30, 20, 20, 19, 0], [], 5),  # the latest of equals
        ([50, 49, 49, 10, 10, 9, 9, 9, 0], [3], 5),  # however little it cost
        ([50, 49, 49, 47, 47, 9, 9, 5, 0], [5, 7], 3),  # only stars since the game was open
        ([40, 39, 39, 30, 30, 29, 29, 28, 0], [], 3),  # it never was
        ([50, 40, 40, 30, 30, 20, 20, 10, 0], [1, 3, 5, 7], None),
        ([50, 20, 20, 20, 20, 20, 20, 20, 45], [], None),  # resigned without need
    ],
)
def test_the_deciding_move(chances, starred, number):
    stars = [GAME.squares[n] if n + 1 in starred else 88 for n in range(9)]
    series = [Assessment(chance, None, star) for chance, star in zip(chances, stars, strict=True)]
    assert deciding_move(GAME, series, Mark.X) == number


def test_every_star_is_the_deep_searchs_and_only_the_deciding_move_has_one_for_less():
    for game in map(random_game, range(6)):
        winner = game.board.outcome.winner
        found, boards = review(game, winner and winner.other), list(game.boards())
        assert (found.deciding and found.points[found.deciding].move.mark.other) == winner
        for number, point in found.points.items():
            assert point.move.square != point.better == assess_checked(boards[number - 1]).best
            assert point.loss >= 5 or number == found.deciding


def test_a_deeper_search_agrees_with_every_mistake_and_has_cleared_some():
    cleared = 0
    for game in map(random_game, range(6)):
        found, boards = review(game, None), list(game.boards())
        for move in game.moves:
            pair = boards[move.number - 1 : move.number + 1]
            if (point := found.points.get(move.number)) and point.loss >= 10:
                before, after = (assess(board, THOROUGH) for board in pair)
                assert (before.best != move.square, loss(move, before, after) >= 5) == (True, True)
            elif move.square != assess(pair[0]).best:
                cleared += loss(move, *map(assess, pair)) >= 15
    assert cleared


def test_a_later_estimate_makes_no_mistake_of_a_move_that_the_deeper_search_lets_pass():
    game = parse(
        "55533887766444488339922441122111133335599119999661188449988882266222299447"
        "72277771177886688997755665522557733666325854"
    )
    assert loss(game.moves[33], *(assess(b, THOROUGH) for b in list(game.boards())[33:35])) < 5
    assert 34 not in review(game, None).points


def test_a_square_that_is_proved_to_lose_is_not_starred_over_one_that_is_not():
    game = parse("5115577229966117733663399889977554477999922886688448888113338516")
    board = game.truncate(31).board
    assert weigh(board).squares[assess(board).best].is_won_by(Mark.X)
    assert review(game, None).assessments[31].best == assess_checked(board).best == 16


def test_a_board_that_falls_as_soon_after_the_star_is_not_the_reason():
    game = parse(
        "59966447755772211116677886622882244114499883322226611777799773399554455148"
        "88877444422546666584433889999135"
    )
    before, after = (assess(game.truncate(length).board) for length in (38, 39))
    point = TurningPoint(game.moves[38], before.best, before, after)
    reason = reason_for(game.truncate(38).board, point)
    assert (reason.fault, reason.board) == (Fault.EXPECTED_LOSS_OF_BOARD, 8)  # and not board 4


def test_a_board_for_which_the_other_side_first_gives_two_is_not_the_reason():
    found = review(parse("59955888822557758115833441111994499336"), None)
    assert (found.points[19].loss >= 5, found.reasons[19]) == (True, None)


def test_what_a_review_proves_of_a_square_is_proved_among_the_options():
    proofs = 0
    for game in map(random_game, range(6)):
        found = review(game, None).assessments[1:]
        for board, square, after in zip(game.boards(), game.squares, found, strict=False):
            if after.proven:
                assert weigh(board).squares[square].proven == after.proven
                proofs += 1
    assert proofs > 30


def test_a_game_of_starred_squares_has_no_mark_and_no_deciding_move():
    game = UltimateGame()
    while not game.board.outcome:
        game = game.play(assess(game.board).best)
    found = review(game, Mark.X)
    assert (found.points, found.deciding) == ({}, None)
