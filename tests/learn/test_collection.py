"""The shipped puzzles, against a search of the tests' own."""

from collections import Counter
from datetime import date, timedelta
from hashlib import sha256
from io import StringIO
from random import Random

import pytest
from django.core.management import call_command

from games.core.ultimate.forcing import judge
from games.learn.puzzles import collection
from games.learn.puzzles.collection import by_number, puzzle_of
from tests.learn import exhaustive
from tests.support import soak
from tests.support.ultimate import reference

PUZZLES = list(by_number().values())
RELEASED = 1106, "764fe65187b9e0d3"
DAYS = [date(2026, 12, 28) + timedelta(days) for days in range(3000)]


def confirm(within, moves):
    """Gives the one first move."""
    assert len(reference.legal(moves)) >= 4
    assert exhaustive.winning_squares(moves, within - 1) == []
    [first] = exhaustive.winning_squares(moves, within)
    return first


@pytest.mark.soak
@pytest.mark.parametrize("part", range(soak.count(1, 8)))
def test_each_is_won_in_just_so_many_moves_by_one_first_move(part):
    sample = soak.count(Random(1).sample(PUZZLES, 60), PUZZLES[part::8])
    obvious = 0
    for _, within, moves in sample:
        first = confirm(within, moves)
        obvious += reference.won_boards(moves + first) != reference.won_boards(moves)
    assert 0 < obvious < len(sample) / 2  # the first move mostly wins no board


def test_the_checks_shortcut_loses_nothing():
    for _, within, moves in [each for each in PUZZLES if each.within < 4][:20]:
        found = exhaustive.winning_squares(moves, within, shortcut=False)
        assert found == exhaustive.winning_squares(moves, within)


@pytest.mark.soak
def test_every_square_on_the_way_is_judged_right_and_the_defence_is_the_longest():
    rng = Random(2)
    for puzzle in rng.sample(PUZZLES, soak.count(12, 300)):
        game, moves, left = puzzle.start, puzzle.moves, puzzle.within
        while not game.board.outcome:
            winning = exhaustive.winning_squares(moves, left)
            verdicts = {s: judge(game.board, int(s), left) for s in reference.legal(moves)}
            assert [square for square, verdict in verdicts.items() if verdict.wins] == winning
            for square, (wins, line) in verdicts.items():
                replies = reference.legal(moves + square)
                assert bool(line) == bool(replies)
                if wins and line:
                    lasts = {r: exhaustive.distance(moves + square + r, left) for r in replies}
                    assert lasts[str(line[0])] == max(lasts.values()) == len(line) / 2
                    whole = moves + square + "".join(map(str, line))
                    assert reference.winner(whole) == game.board.turn
                elif line:
                    assert exhaustive.distance(f"{moves}{square}{line[0]}", left - 1) is None
            square = rng.choice(winning)
            for each in (int(square), *verdicts[square].line[:1]):
                game, moves = game.play(each), f"{moves}{each}"
            left -= 1


def test_no_position_comes_twice_and_both_sides_move():
    assert [each.number for each in PUZZLES] == list(range(1, len(PUZZLES) + 1))
    assert len({exhaustive.forms(each.moves) for each in PUZZLES}) == len(PUZZLES) >= 1100
    kinds = Counter((each.within, each.start.board.turn) for each in PUZZLES)
    assert len(kinds) == 6
    assert min(kinds.values()) > 150


def test_the_week_grows_harder_and_three_years_have_no_puzzle_twice():
    assert {(day.strftime("%a"), puzzle_of(day).within) for day in DAYS} == {
        *[("Mon", 2), ("Tue", 2), ("Wed", 3), ("Thu", 3), ("Fri", 3), ("Sat", 4), ("Sun", 4)]
    }
    assert [puzzle_of(day).number for day in DAYS[:1100]] == list(range(1, 1101))


def test_released_puzzles_keep_their_numbers():
    count, digest = RELEASED
    assert (
        sha256(repr([tuple(each) for each in PUZZLES[:count]]).encode()).hexdigest()[:16] == digest
    )


def test_additions_are_sound_and_move_no_day(tmp_path, monkeypatch, request):
    before, printed = list(map(puzzle_of, DAYS)), StringIO()
    call_command("mine", "puzzles", "2", "--more", "--seed=2", stdout=printed)
    (tmp_path / "more").write_text(collection.FILE.read_text() + printed.getvalue())
    monkeypatch.setattr(collection, "FILE", tmp_path / "more")
    by_number.cache_clear()
    request.addfinalizer(by_number.cache_clear)
    *old, first, second = by_number().values()
    assert (old, list(map(puzzle_of, DAYS))) == (PUZZLES, before)
    for _, within, moves in (first, second):
        confirm(within, moves)


def test_one_seed_mines_the_same_again():
    runs = [StringIO() for _ in range(3)]
    for seed, printed in zip([3, 3, 4], runs, strict=True):
        call_command("mine", "puzzles", "1", seed=seed, stdout=printed)
    first, again, other = (each.getvalue() for each in runs)
    assert first == again != other
