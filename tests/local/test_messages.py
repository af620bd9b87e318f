import pytest

from tests.support.games import put_on_the_board


def after(visitor, moves, **setup):
    """The game page, with these moves as if they had been played."""
    visitor.open().choose(**setup).press("New game")
    put_on_the_board(visitor, moves)
    return visitor.open()


@pytest.mark.parametrize(
    ("moves", "setup", "mood", "message"),
    [
        (1593748, {}, "win", "You won with a fork!"),
        (15243, {}, "win", "You won! You spotted the top row."),
        (1593748, {"side": "O"}, "loss", "You lost: your second move allowed a fork."),
        (75849, {"side": "O"}, "loss", "You lost: the bottom row needed a block."),
        (142596, {}, "loss", "You lost, but the top row would have won."),
        (
            519328746,
            {"difficulty": "hard"},
            "draw",
            "A draw is the best anyone can get against Hard.",
        ),
        (519328746, {}, "draw", "A draw: nobody made a mistake."),
        (123546879, {}, "draw", "A draw, but your fourth move let a win slip."),
        (1593748, {"mode": "local"}, "win", "X won with a fork!"),
    ],
)
def test_the_line_after_a_game(visitor, moves, setup, mood, message):
    page = after(visitor, moves, **setup)
    assert page.text("#message").startswith(message)
    assert page.html.select_one(".board")["data-mood"] == mood
    assert page.has("#again") == (mood == "loss")


def test_try_that_move_again_starts_just_before_the_mistake(visitor):
    page = after(visitor, 1593748, side="O").press("Try that move again")
    assert page.board == "X...O...X"
    assert page.text("#message") == "Your turn Practice leaves the score as it is."
    assert page.texts("#score dd") == ["0", "0", "1"]


@pytest.mark.parametrize(
    ("games", "level", "suggestion"),
    [
        ([15243] * 3, "easy", "Three wins in a row. Try Medium!"),
        ([142596] * 3, "hard", "Three losses in a row. Try Medium?"),
        ([15243] * 2, "easy", None),
        ([15243, 519328746, 15243, 15243], "easy", None),
        ([142596] * 3, "easy", None),
    ],
)
def test_three_in_a_row_suggest_another_level(visitor, games, level, suggestion):
    for moves in games:
        message = after(visitor, moves, difficulty=level).text("#message")
    assert message.endswith(suggestion) if suggestion else "in a row" not in message


def test_practice_does_not_blame_you_for_a_move_that_you_inherited(visitor):
    visitor.open().choose(difficulty="hard")
    page = visitor.open("/explore/125/").press("Play from here").play(3)
    assert page.text("#message").startswith("You lost, but this position was lost from the start.")
    assert not visitor.open("/history/").has(".mistake")
