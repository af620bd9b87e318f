import re

import pytest

from tests.support.games import put_on_the_board

PRACTICE = "Practice is not scored. Your earlier game stands."
ASIDE = "Your game vs Computer (Hard) was put aside."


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
        (1593748, {"side": "O"}, "loss", "It was lost on your second move."),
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
        (71829, {"side": "O"}, "loss", "It was lost on your first move."),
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
    told = "Try your second move again. Last time: top right."
    assert page.text("#message") == f"{told} {PRACTICE}"
    assert page.texts("#score dd") == ["0", "0", "1"]


@pytest.mark.parametrize(
    ("games", "level", "suggestion"),
    [
        ([15243] * 3, "easy", "Three wins in a row. Try Medium!"),
        ([142596] * 3, "hard", "Three losses in a row. Try Medium?"),
        ([15243] * 2, "easy", None),
        ([15243, 519328746, 15243, 15243], "easy", None),
        ([142596] * 3, "easy", "Three losses in a row. Try Beginner?"),
        ([142596] * 3, "beginner", None),
    ],
)
def test_three_in_a_row_suggest_another_level(visitor, games, level, suggestion):
    for moves in games:
        message = after(visitor, moves, difficulty=level).text("#message")
    assert message.endswith(suggestion) if suggestion else "in a row" not in message


@pytest.mark.parametrize(
    ("moves", "side", "ringed"), [(75849, "O", "9"), (142596, "X", "3"), (1593748, "O", "3")]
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
    assert page.text("#message") == f"O won with the diagonal. Practice is not scored. {ASIDE}"
    assert (page.has("#again, #lesson"), page.has("#continue")) == (False, True)


def test_while_a_game_runs_only_the_status_says_whose_turn_it_is(visitor):
    assert visitor.open().play(5).text("#message") == ""


@pytest.mark.parametrize(
    ("moves", "side", "nth", "board", "played", "kind"),
    [
        (12539, "O", "first", "X........", "top centre", "defend"),
        (436597, "X", "second", "..OX.....", "middle right", "trap"),
    ],
)
def test_all_pages_mean_the_same_move_of_a_loss(visitor, moves, side, nth, board, played, kind):
    page = after(visitor, moves, side=side, difficulty="hard")
    assert page.text("#message") == f"It was lost on your {nth} move. Lesson"
    assert page.html.select_one(".ringed")["aria-label"] == f"{played}, {side}"
    assert page.html.select_one("#lesson")["href"] == f"/learn/{kind}/"

    history = visitor.open("/history/")
    assert history.text(".cause") == f"On your {nth} move"
    assert history.html.select_one(f"[data-kind={kind}]")["data-right"] == "0"

    review = page.follow("#review")
    assert review.text("[data-verdict=losing] [aria-current]").endswith(f"{played} Losing move")
    retries = {
        f"your {nth} move": page.press("Try that move again"),
        f"move {10 - board.count('.')}": review.press("Play from here"),
    }
    for move, retry in retries.items():
        assert retry.board == board
        assert retry.text("#message").startswith(f"Try {move} again. Last time: {played}.")
        assert retry.html.select_one(".ringed")["aria-label"] == f"{played}, empty"


def test_a_move_of_the_other_side_is_not_called_yours(visitor):
    retry = visitor.open("/review/12539/?as=x&vs=easy&step=2").press("Play from here")
    assert retry.text("#message").startswith("Try move 2 again. Last time: top centre.")


def test_two_players_retry_their_own_game_on_both_sides_and_any_other_as_promised(two_players):
    own = two_players.visitor.open("/review/12539/?vs=local&step=2")
    assert "you practise both sides" in own.text()
    assert own.press("Play from here").play(5).board == "X...O...."
    other = two_players.visitor.open("/review/12539/?step=2")
    assert "you try move 2 as O" in other.text()
    assert other.press("Play from here").text(".player[aria-current] dt") == "O you"


def test_changing_one_setting_in_practice_keeps_the_others_that_are_shown(visitor):
    practice = visitor.open("/review/12539/?vs=hard&step=2").press("Play from here")
    page = practice.choose(difficulty="easy")
    assert [each["value"] for each in page.html.select("#setup [selected]")] == [
        "computer",
        "easy",
        "O",
    ]


def test_a_drawn_practice_speaks_only_of_its_own_moves(two_players):
    page = two_players.play(12354687).follow("#step-7").press("Play from here").play(79)
    assert page.text("#message").startswith("A draw, with no mistake after move 7.")


def test_during_practice_the_page_says_which_game_continue_brings_back(visitor):
    visitor.open().choose(difficulty="hard").play(5)
    page = visitor.open("/review/1593748/?vs=easy").press("Play from here").play(2)
    assert (page.text("#message"), page.has("#continue")) == (ASIDE, True)


@pytest.mark.parametrize("side", "XO")
def test_play_from_here_says_beforehand_which_side_you_will_have(visitor, side):
    for url in (
        "/?step=1",
        "/?step=2",
        "/review/1593748/?step=1",
        "/review/1593748/",
        "/explore/1/",
    ):
        after(visitor, 1593748, side=side)
        page = visitor.open(url)
        [promised] = re.findall(r"“Play from here”.*? as ([XO])\.", page.text())
        practice = page.press("Play from here")
        assert practice.text(".player[aria-current] dt") == f"{promised} you"
        assert practice.texts("option[selected]")[2] == promised


def test_choosing_your_own_side_again_ends_practice_on_the_other(visitor):
    page = visitor.open("/review/1593748/").press("Play from here")
    assert page.choose().board == page.board
    assert page.choose(side="X").board == "." * 9
