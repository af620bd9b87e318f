from collections import Counter
from random import Random

import pytest

from games.core import notation
from games.core.game import Game, Move
from games.core.review import Reason, deciding_move, judge, judge_move
from tests.core import reference
from tests.core.reference import place


def threats(cells, mark):
    """The squares on which `mark` would complete a line."""
    return {s for s in reference.empty(cells) if reference.winner(place(cells, s, mark)) == mark}


def is_fork(cells, mark, other):
    return len(threats(cells, mark)) >= 2 and not threats(cells, other)


@pytest.fixture(scope="module")
def judgements(scores):
    return [
        (reference.text(board), by_square, judge_move(board, Move(1, board.turn, square)))
        for board, by_square in scores.items()
        for square in by_square
    ]


def test_every_move_gets_the_verdict_that_its_definition_gives(judgements):
    for _, by_square, judgement in judgements:
        score, best = by_square[judgement.move.square], max(by_square.values())
        if best >= 0 > score:
            expected = "losing"
        elif best > 0 == score:
            expected = "missed-win"
        else:
            expected = "inexact" if score < best else "best"
        assert judgement.verdict == expected
        assert set(judgement.better) == {s for s in by_square if score < by_square[s] == best}
    assert len(judgements) == 16_167


def test_every_reason_is_true_and_the_simplest_that_applies(judgements):
    for before, _, judgement in judgements:
        square, mark = judgement.move.square, judgement.move.mark
        after, other = place(before, square, mark), mark.other
        if judgement.verdict == "best":
            truths = {
                Reason.MADE_LINE: reference.winner(after) == mark,
                Reason.MADE_FORK: is_fork(after, mark, other),
                Reason.BLOCKED: square in threats(before, other) and "." in after,
            }
        else:
            forks = {
                s for s in reference.empty(after) if is_fork(place(after, s, other), other, mark)
            }
            truths = {
                Reason.MISSED_LINE: bool(threats(before, mark)),
                Reason.DID_NOT_BLOCK: bool(threats(before, other) - {square}),
                Reason.ALLOWED_FORK: bool(forks),
            }
            if judgement.reason is Reason.MISSED_LINE:
                assert set(judgement.better) == threats(before, mark)
            if judgement.reason is Reason.DID_NOT_BLOCK:
                assert set(judgement.better) == threats(before, other)
            if judgement.reason is Reason.ALLOWED_FORK:
                assert set(judgement.replies) == forks
        assert judgement.reason is next(filter(truths.get, truths), Reason.FORCED_RESULT)
    assert Counter(judgement.reason for *_, judgement in judgements).keys() == set(Reason)


def test_the_deciding_move_is_the_losers_last_losing_move_or_the_last_missed_win():
    rng = Random(3)
    for _ in range(1000):
        game = Game()
        while not game.board.outcome:
            game = game.play(rng.choice(game.board.legal_moves))
        winner, judged = game.board.outcome.winner, judge(game)
        if winner:
            found = [j for j in judged if j.verdict == "losing" and j.move.mark is not winner]
        else:
            found = [j for j in judged if j.verdict == "missed-win"]
        assert deciding_move(judged) == (found[-1] if found else None)


@pytest.mark.parametrize(("moves", "number"), [("15", None), ("12", 2), ("519328746", None)])
def test_the_deciding_move_of_unfinished_and_flawless_games(moves, number):
    deciding = deciding_move(judge(notation.parse(moves)))
    assert (deciding and deciding.move.number) == number
