import pytest

from games.core.board import GameOverError, SquareTakenError
from games.core.notation import NotationError, write
from games.core.ultimate.board import WrongBoardError
from games.core.ultimate.notation import from_number, parse
from tests.core.ultimate.samples import random_game


def to_number(game):
    """As format 3 wrote a game."""
    number, weight = 0, 1
    for board, square in zip(game.boards(), game.squares, strict=False):
        choices = board.legal_moves
        number += (choices.index(square) + 1) * weight
        weight *= len(choices)
    return number


def test_a_game_is_written_as_its_squares():
    assert parse("555119").squares == (55, 51, 19)
    assert write(parse("555119")) == "555119"


@pytest.mark.parametrize("seed", range(10))
def test_text_and_number_both_give_the_game_back(seed):
    whole = random_game(seed)
    for game in (whole, *map(whole.truncate, (0, 1, 2, 20, whole.length - 1))):
        assert parse(write(game)) == game
        assert from_number(to_number(game)) == game


@pytest.mark.parametrize("text", ["5", "555", "50", "05", "5x", "55 51", "55\n", "٥٥", "11" * 82])
def test_malformed_text_is_refused(text):
    with pytest.raises(NotationError):
        parse(text)


@pytest.mark.parametrize(
    ("text", "error"),
    [
        ("5555", SquareTakenError),
        ("5511", WrongBoardError),
        (write(random_game(0)) + "55", GameOverError),
    ],
)
def test_an_impossible_game_is_refused(text, error):
    with pytest.raises(error):
        parse(text)


def test_a_number_that_goes_on_after_the_end_is_refused():
    with pytest.raises(ArithmeticError):
        from_number(10**200)
