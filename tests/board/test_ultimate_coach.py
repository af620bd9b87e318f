"""What the page says and shows of a position, read back and checked against the reference."""

import re
from random import Random

import pytest

from tests.support import soak
from tests.support.ultimate import examples, reference

NUMBERS = {name: number for number, name in reference.PLACES.items()}


def named(page, moves):
    """The boards in which the page says to play. A sentence that is not known here fails."""
    assert page.text("#message strong") == f"{'XO'[len(moves) // 2 % 2]}’s turn"
    message = page.message.removeprefix(page.text("#message strong")).strip()
    if message == "Your square picks the next board." and not moves:
        return set(reference.PLACES)
    if len(moves) == 2:
        message = message.removesuffix(" Your square picks the next board.")
    free = r"Free choice: the (.*) board is closed\."
    if found := re.fullmatch(free, message):
        assert NUMBERS[found[1]] == moves[-1]
        assert moves[-1] in reference.closed_boards(moves)
        return set(reference.PLACES) - reference.closed_boards(moves)
    return {NUMBERS[re.fullmatch(r"Play in the (.*) board\.", message)[1]]}


def check_board(page, moves):
    won, taken = reference.won_boards(moves), reference.marks(moves)
    for board in page.html.select("[data-board]"):
        number, looks = board["data-board"], set(board["class"])
        assert ("open" in looks) == (number in reference.open_boards(moves))
        assert "open" not in looks or "XO"[len(moves) // 2 % 2] in looks
        assert ("drawn" in looks) == (number in reference.closed_boards(moves) - set(won))
        assert board.use["href"] == f"#{won.get(number, 'grid')}"
    for index, button in enumerate(page.html.select("#board tr > td > button")):
        row, column = divmod(index, 9)
        square = f"{row // 3 * 3 + column // 3 + 1}{row % 3 * 3 + column % 3 + 1}"
        words = [f"{reference.PLACES[square[0]]} board", reference.PLACES[square[1]]]
        words += [
            taken.get(square, "empty"),
            *(f"board won by {m}" for m in won.get(square[0], "")),
        ]
        assert (button["id"], button["aria-label"]) == (f"square-{square}", ", ".join(words))
        assert button["data-mark"] == taken.get(square, "")
        if not button.has_attr("aria-disabled"):
            assert set(button.get("data-sends", "")) == reference.open_boards(moves + square)
    playable = page.html.select("#board button:not([aria-disabled])")
    assert sorted(button["value"] for button in playable) == reference.legal(moves)


def check_words(page, moves):
    message, winner = page.message, reference.winner(moves)
    if reference.legal(moves):
        assert named(page, moves) == reference.open_boards(moves)
    elif winner:
        rows = reference.rows_of(reference.won_boards(moves))
        assert message in [f"{winner} won! With {name}." for _, name in rows]
        assert len(page.html.select("[data-board].win")) >= 3
    else:
        assert message == "A draw Nobody has three boards in a row."


@pytest.mark.soak
def test_the_frames_the_labels_and_the_message_are_true(table):
    rng = Random(1)
    positions = ["", "53", examples.FOUR_CLOSED, examples.DRAWN, examples.X_WINS]
    for _ in range(soak.count(1, 40)):
        game = reference.random_game(rng)
        positions += [game[:length] for length in range(len(game), 0, soak.count(-14, -2))]
    positions += [examples.DRAWN[:length] for length in range(-16, 0, 2)]
    for moves in positions:
        page = table(moves)
        check_board(page, moves)
        check_words(page, moves)
