"""The merge as a function. test_three_devices.py drives it through the pages."""

import time
from collections import Counter
from dataclasses import replace
from functools import reduce
from itertools import permutations
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from games.core import notation
from games.core.board import Mark
from games.core.opponent import Difficulty
from games.local.past_games import PastGame
from games.local.play import Play
from games.local.records import Record
from games.local.score import MOST_DEVICES, Score, counts
from games.local.setup import Mode, Setup
from games.local.table import Table
from games.transfer import merging
from games.transfer.merging import merge_tables as merge
from tests.support import games, soak

HARD, TWO_PLAYERS, RNG = Difficulty.HARD, Setup(Mode.LOCAL), Random(0)


def past(moves, age, opponent=HARD):
    played_at = round(time.time() - age, 2)
    return PastGame(notation.parse(moves), opponent, Mark.X, False, played_at, tag=Play().tag)


def owning(listed):
    return Table(record=games.record_of(listed))


def playing(table, squares):
    return reduce(lambda each, square: each.move(int(square), RNG), squares, table)


def changes(here, there):
    return merging.table_changes(here, there, merge(here, there))


def earned(table):
    return table.record.games(), table.score.total, table.score.shares


devices = st.builds(
    lambda seed, count: owning(games.random_past(Random(seed), count)),
    st.integers(0, 2**32),
    st.integers(0, 130),
)


@settings(max_examples=20)
@given(st.lists(devices, min_size=3, max_size=3, unique_by=lambda d: d.record.packed_games))
def test_any_order_gives_the_same_and_a_repeat_changes_nothing(three):
    first, *others = (reduce(merge, order) for order in permutations(three))
    assert all(earned(each) == earned(first) for each in others)
    assert first.score.total == sum((each.score.total for each in three), Counter())
    for each in [*three, first]:
        assert merge(first, each) == first
        assert not any(changes(first, each)._replace(left_behind=0))


def test_scores_add_up_beyond_the_list_and_old_unfinished_games_go_first():
    veteran = owning([past("152347" if n > 90 else "15243", n) for n in range(111)])
    unfinished = [past("15", 10 + n) for n in range(8)]
    other = owning([past("152347", 200 + n) for n in range(5)] + unfinished)
    merged = merge(other, veteran)
    assert merged.score.tally(HARD) == (91, 0, 25)
    assert merged.past_games() == veteran.past_games()
    assert changes(other, veteran)[:5] == (100, 0, 13, 8, 0)
    assert changes(veteran, other)[:6] == (0, 0, 0, 0, 13, 5)


@pytest.mark.soak
def test_games_that_begin_alike_are_never_taken_for_each_other():
    for _ in range(soak.count(20, 1000)):
        here, there = ([past("152347", RNG.uniform(0, 9999)) for _ in range(50)] for _ in "ab")
        merged = merge(owning(here), owning(there))
        assert (len(merged.past_games()), merged.score.tally(HARD).lost) == (100, 100)


def test_not_even_if_they_share_a_tag():
    here, there = ([replace(past("152347", 2 * n + d), tag=7) for n in range(50)] for d in (0, 1))
    assert len(merge(owning(here), owning(there)).past_games()) == 100


def half_played_on_two_devices():
    one = playing(Table().new_game(TWO_PLAYERS, RNG), "14")
    other = merge(Table(), one)
    return one, other.resume(other.past_games()[0].key)


@pytest.mark.parametrize(
    ("here", "there", "board", "listed", "advancing"),
    [
        ("", "", "14", [], 0),
        ("", "25", "1425", [], 1),
        ("25", "", "1425", [], 0),
        ("", "253", "14253", ["14253"], 1),
        ("253", "2", "14253", ["14253"], 0),
        ("9", "25", "149", ["1425"], 0),
        ("9", "253", "149", ["14253"], 0),
    ],
)
def test_the_game_on_the_board_gives_way_only_to_itself_played_further(
    here, there, board, listed, advancing
):
    one, other = half_played_on_two_devices()
    one, other = playing(one, here), playing(other, there).with_final_result()
    merged = merge(one, other)
    assert notation.write(merged.play.game) == board
    assert [notation.write(each.game) for each in merged.past_games()] == listed
    assert merged.new_game(TWO_PLAYERS, RNG).score.tally(None).won == listed.count("14253")
    assert changes(one, other).advancing == advancing


def test_undoing_back_into_a_game_that_is_listed_as_finished_does_not_count_it_again():
    one, other = half_played_on_two_devices()
    one = merge(playing(one, "9"), playing(other, "253").with_final_result()).undo()
    merged = merge(one, Table()).new_game(TWO_PLAYERS, RNG)
    assert (len(merged.past_games()), merged.score.tally(None)) == (1, (1, 0, 0))


def test_a_result_that_was_sent_counts_once_even_if_the_device_has_forgotten_sending_it():
    forgetful = playing(Table().new_game(TWO_PLAYERS, RNG), "14253")
    merged = merge(forgetful, merge(Table(), forgetful.with_final_result()))
    assert (len(merged.past_games()), merged.score.tally(None)) == (1, (1, 0, 0))


def test_continue_is_not_offered_for_a_game_that_has_been_finished_elsewhere():
    one, other = half_played_on_two_devices()
    one = one.new_game(TWO_PLAYERS, RNG)
    assert merge(one, other).play.put_aside == one.play.put_aside != ""
    assert merge(one, playing(other, "253").with_final_result()).play.put_aside == ""


@pytest.mark.parametrize("count", [MOST_DEVICES, 3 * MOST_DEVICES])
def test_the_score_is_exact_up_to_the_limit_and_beyond_it_never_falls_or_doubles(count, clock):
    rng, truth = Random(count), 0
    crowd = [Table() for _ in range(count)]
    for _ in range(200):
        one, other = rng.sample(range(count), 2)
        won = [past("15243", 0)] * rng.randrange(120)
        score, truth = crowd[one].score.adding(won), truth + len(won)
        crowd[one] = replace(crowd[one], record=replace(crowd[one].record, score=score))
        merged = merge(crowd[one], crowd[other])
        assert merged.score.total >= crowd[one].score.total | crowd[other].score.total
        assert merged.score.total.total() <= truth
        clock[0] += 1
        assert len(merged.score.shares) <= MOST_DEVICES
        crowd[one] = merged
    assert reduce(merge, crowd).score.total.total() == truth or count > MOST_DEVICES


def test_a_device_that_is_cleared_again_and_again_still_adds_every_result(clock):
    cleared = other = Table().new_game(TWO_PLAYERS, RNG)
    for rounds in range(1, 4 * MOST_DEVICES):
        clock[0] += 60
        cleared = playing(cleared.without_history(RNG), "14253").with_final_result()
        other = merge(playing(other, "14253").new_game(TWO_PLAYERS, RNG), cleared)
        other = replace(other, record=other.record.listing([]))  # so that only the score can tell
        assert other.score.tally(None).won == 2 * rounds


def test_a_result_that_version_2_let_a_device_reach_again_is_one_game():
    first = replace(past("14253", 9), without_device=True)
    again = replace(first, played_at=first.played_at + 5, assisted=True)
    here, there = (
        Table(record=Record(score=Score(older=counts([each]))).listing([each]))
        for each in (first, again)
    )
    merged = merge(here, there)
    assert (merged.past_games(), merged.score.tally(HARD)) == ([again], (1, 0, 0))
    assert not any(changes(here, there))
