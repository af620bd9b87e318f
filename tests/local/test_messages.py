import re

import pytest

from tests.support.games import put_on_the_board

ASIDE = "Your game was put aside."


def signs(page):
    kinds = (".ringed", ".blamed", ".retried")
    return ["".join(square["value"] for square in page.html.select(kind)) for kind in kinds]


def after(visitor, moves, **setup):
    """The game page, with these moves as if they had been played."""
    visitor.open().choose(**setup).press("New game")
    put_on_the_board(visitor, moves)
    return visitor.open()


@pytest.mark.parametrize(
    ("moves", "setup", "mood", "message"),
    [
        (1593748, {}, "win", "You won! With a fork."),
        (15243, {}, "win", "You won! With the top row."),
        (1593748, {"side": "O"}, "loss", "You lost Move 4 was the losing one."),
        (75849, {"side": "O"}, "loss", "You lost The bottom row needed a block."),
        (142596, {}, "loss", "You lost You could have completed the top row."),
        (
            519328746,
            {"difficulty": "hard"},
            "draw",
            "A draw Nobody can get more against Hard.",
        ),
        (519328746, {}, "draw", "A draw Nobody made a mistake."),
        (123546879, {}, "draw", "A draw You could have won."),
        (1593748, {"mode": "local"}, "win", "X won! With a fork."),
        (1526437, {"mode": "local"}, "win", "X won! With the left column."),
        (71829, {"side": "O"}, "loss", "You lost Move 2 was the losing one."),
    ],
)
def test_the_line_after_a_game(visitor, moves, setup, mood, message):
    page = after(visitor, moves, **setup)
    assert page.message == message
    assert page.texts("#message .link") == ["Review"]
    assert page.texts("#controls .button")[:2] == ["Undo", "New game"]
    assert not page.has("#hints")
    assert page.html.select_one(".board")["data-mood"] == mood
    assert page.has("#again") == (mood == "loss")


def test_try_that_move_again_starts_just_before_the_mistake(visitor):
    page = after(visitor, 1593748, side="O").press("Try again")
    assert page.board == "X...O...X"
    assert page.message == "Your turn Try move 4 again. Last time: top right."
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
        message = after(visitor, moves, difficulty=level).message
    assert message.endswith(suggestion) if suggestion else "in a row" not in message


@pytest.mark.parametrize(
    ("moves", "side", "ringed", "blamed", "played"),
    [(75849, "O", "9", "", "4"), (142596, "X", "3", "", "9"), (1593748, "O", "", "3", "3")],
)
def test_each_sign_of_a_loss_has_one_meaning_and_one_button_is_the_main_one(
    visitor, moves, side, ringed, blamed, played
):
    page = after(visitor, moves, side=side)
    assert (signs(page), signs(page.press("Try again"))) == ([ringed, blamed, ""], ["", "", played])
    assert (page.texts(".primary"), page.has(".celebrates")) == (["New game"], False)


def test_practice_that_is_won_says_that_it_is_not_scored(visitor):
    page = after(visitor, 142596).press("Try again").play(3)
    assert (page.text("#current"), page.message) == (
        "Practice",
        "You won! With the top row.",
    )
    assert (page.texts("#score dd"), page.has(".celebrates")) == (["0", "0", "1"], True)


def test_the_result_comes_first_and_blames_no_move_that_you_inherited(visitor):
    visitor.open().choose(difficulty="hard").press("New game")
    put_on_the_board(visitor, 152394)
    page = visitor.open().press("#undo", do="branch", position="15239")
    assert page.message == f"You lost O won with the diagonal. {ASIDE}"
    assert (page.has("#again"), page.has("#continue")) == (False, True)


def test_while_a_game_runs_there_is_one_line(visitor):
    assert visitor.open().play(5).text("#message") == "Your turn"
    assert visitor.open().choose(mode="local").play(5).text("#message") == "O’s turn"


@pytest.mark.parametrize(
    ("moves", "side", "number", "board", "played", "kind"),
    [
        (12539, "O", 2, "X........", "top centre", "defend"),
        (436597, "X", 3, "..OX.....", "middle right", "trap"),
    ],
)
def test_all_pages_mean_the_same_move_of_a_loss(visitor, moves, side, number, board, played, kind):
    page = after(visitor, moves, side=side, difficulty="hard")
    assert page.message == f"You lost Move {number} was the losing one."
    assert page.html.select_one(".blamed")["aria-label"] == f"{played}, {side}"

    history = visitor.open("/history/")
    assert history.text(".cause") == f"Went wrong on move {number}"
    assert history.html.select_one(f"[data-kind={kind}]")["data-right"] == "0"

    review = page.follow("#review")
    assert (
        review.text("[data-verdict=losing] [aria-current]")
        == f"{number}. {side}, {played} Losing move"
    )
    assert review.html.select_one("#lesson")["href"] == f"/learn/{kind}/"
    for retry in (page.press("Try again"), review.press("Try it again")):
        assert retry.board == board
        assert retry.message == f"Your turn Try move {number} again. Last time: {played}."
        assert retry.html.select_one(".retried")["aria-label"] == f"{played}, empty"


def test_two_players_retry_their_own_game_on_both_sides_and_any_other_as_promised(two_players):
    own = two_players.visitor.open("/review/12539/?vs=local&step=2")
    assert own.follow("#step-1").text("#retry") == "Play both sides"
    assert own.press("#retry").play(5).board == "X...O...."
    other = two_players.visitor.open("/review/12539/?step=2")
    assert other.follow("#step-1").text("#retry") == "Play as O"
    assert other.press("#retry").text(".player[aria-current] dt") == "O You"


def test_changing_one_setting_in_practice_keeps_the_others_that_are_shown(visitor):
    practice = visitor.open("/review/12539/?vs=hard&step=2").press("#retry")
    page = practice.choose(difficulty="easy")
    assert [each["value"] for each in page.html.select("#setup [selected]")] == [
        "computer",
        "easy",
        "O",
    ]


def test_a_drawn_practice_speaks_only_of_its_own_moves(two_players):
    page = two_players.play(12354687).follow("#step-7").press("Play from here").play(79)
    assert page.message.startswith("A draw Nobody made a mistake after move 7.")


def test_during_practice_the_page_says_which_game_continue_brings_back(visitor):
    visitor.open().choose(difficulty="hard").play(5)
    page = visitor.open("/review/1593748/?vs=easy").press("#retry").play(2)
    assert (page.message, page.has("#continue")) == (f"Your turn {ASIDE}", True)


@pytest.mark.parametrize("side", "XO")
def test_a_button_that_names_a_side_gives_you_that_side(visitor, side):
    for url in ("/review/1593748/?step=1", "/review/1593748/?step=0", "/explore/1/"):
        after(visitor, 1593748, side=side)
        page = visitor.open(url)
        [promised] = re.findall(r"Play as ([XO])", page.text())
        practice = page.press(f"Play as {promised}")
        assert practice.text(".player[aria-current] dt") == f"{promised} You"
        assert practice.texts("option[selected]")[2] == promised


def test_choosing_your_own_side_again_ends_practice_on_the_other(visitor):
    page = visitor.open("/review/1593748/").press("#retry")
    assert page.choose().board == page.board
    assert page.choose(side="X").board == "." * 9
