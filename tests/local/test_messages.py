import pytest

from tests.support.games import put_on_the_board

PRACTICE = "Practice is not scored. Your earlier game stands."


def after(visitor, moves, **setup):
    """The game page, with these moves as if they had been played."""
    visitor.open().choose(**setup).press("New game")
    put_on_the_board(visitor, moves)
    return visitor.open()


@pytest.mark.parametrize(
    ("moves", "setup", "mood", "message"),
    [
        (1593748, {}, "win", "You won with a fork!"),
        (15243, {}, "win", "You won with the top row!"),
        (1593748, {"side": "O"}, "loss", "You lost to a fork."),
        (75849, {"side": "O"}, "loss", "You lost: the bottom row needed a block."),
        (142596, {}, "loss", "You lost, but could have completed the top row."),
        (
            519328746,
            {"difficulty": "hard"},
            "draw",
            "A draw is the best anyone can get against Hard.",
        ),
        (519328746, {}, "draw", "A draw: nobody made a mistake."),
        (123546879, {}, "draw", "A draw, but you could have won."),
        (1593748, {"mode": "local"}, "win", "X won with a fork!"),
        (1526437, {"mode": "local"}, "win", "X won with the left column."),
        (71829, {"side": "O"}, "loss", "You lost: the bottom row needed a block."),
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
    assert page.text("#message") == PRACTICE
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


@pytest.mark.parametrize(
    ("moves", "side", "ringed"), [(71829, "O", "9"), (142596, "X", "3"), (1593748, "O", "7")]
)
def test_a_loss_rings_the_square_that_mattered_and_has_one_main_button(
    visitor, moves, side, ringed
):
    page = after(visitor, moves, side=side)
    assert [square["value"] for square in page.html.select(".ringed")] == [ringed]
    assert (page.texts(".primary"), page.has(".celebrates")) == (["New game"], False)


def test_practice_that_is_won_says_that_it_is_not_scored(visitor):
    page = after(visitor, 142596).press("Try that move again").play(3)
    assert page.text("#message") == f"You won with the top row! {PRACTICE}"
    assert (page.texts("#score dd"), page.has(".celebrates")) == (["0", "0", "1"], True)


def test_the_result_comes_first_and_blames_no_move_that_you_inherited(visitor):
    visitor.open().choose(difficulty="hard").press("New game")
    put_on_the_board(visitor, 152394)
    page = visitor.open().press("#undo", do="branch", position="15239")
    assert page.text("#message") == f"O won with the diagonal. {PRACTICE}"
    assert (page.has("#again, #lesson"), page.has("#continue")) == (False, True)


def test_while_a_game_runs_only_the_status_says_whose_turn_it_is(visitor):
    assert visitor.open().play(5).text("#message") == ""
