import sys
from random import Random

import pytest

from games.core.board import Mark
from games.core.opponent import Difficulty
from games.core.ultimate.board import UltimateBoard
from games.core.ultimate.notation import parse
from games.core.ultimate.opponent import LEVELS, choose_move
from tests.core.ultimate.samples import CLOSES_ITS_OWN_TARGET, SENDS_TO_A_WON_BOARD, steps
from tests.support import soak

every_level = pytest.mark.parametrize("difficulty", LEVELS)


@every_level
def test_a_move_that_wins_the_game_is_always_taken(difficulty):
    boards = [before for before, _, after in steps() if after.outcome and after.outcome.winner]
    assert {board.turn for board in boards} == set(Mark)
    for seed, board in enumerate(boards):
        after = board.play(choose_move(board, difficulty, Random(seed)))
        assert after.outcome.winner is board.turn


@every_level
@pytest.mark.parametrize("game", [CLOSES_ITS_OWN_TARGET, SENDS_TO_A_WON_BOARD])
def test_sent_to_a_closed_board_it_plays_in_an_open_one(difficulty, game):
    for seed in range(3):
        assert choose_move(game.board, difficulty, Random(seed)) in game.board.legal_moves


@every_level
def test_the_same_seed_gives_the_same_move_whatever_came_before(difficulty):
    boards = [before for before, _, _ in steps()][:60:6]
    forwards = [choose_move(board, difficulty, Random(7)) for board in boards]
    backwards = [choose_move(board, difficulty, Random(7)) for board in reversed(boards)]
    assert forwards == backwards[::-1]


@every_level
@pytest.mark.parametrize("text", ["", "55", "12"])
def test_openings_vary(difficulty, text):
    assert len({choose_move(parse(text).board, difficulty, Random(n)) for n in range(12)}) >= 3


@every_level
def test_the_first_move_needs_no_search_and_no_tables(difficulty, monkeypatch):
    monkeypatch.setitem(sys.modules, "games.core.ultimate.search", None)
    assert choose_move(UltimateBoard(), difficulty, Random(0)) in UltimateBoard().legal_moves


@pytest.mark.slow
@pytest.mark.soak
@pytest.mark.parametrize(
    ("stronger", "weaker"),
    [("medium", "easy"), *((level, "medium") for level in ("tricky", "tough", "hard", "master"))],
)
def test_a_higher_level_beats_a_lower(stronger, weaker):
    games, wins = soak.count(4, 20), 0
    for seed in range(games):
        side, board, rng = (Mark.X, Mark.O)[seed % 2], UltimateBoard(), Random(seed)
        while not board.outcome:
            level = Difficulty(stronger if board.turn is side else weaker)
            board = board.play(choose_move(board, level, rng))
        wins += board.outcome.winner is side
    assert wins >= 0.75 * games
