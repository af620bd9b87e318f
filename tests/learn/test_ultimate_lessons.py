"""Take a board, Mind where you send them, and Give no free choice."""

import re
from io import StringIO
from random import Random

import pytest
from bs4 import BeautifulSoup
from django.core.management import call_command
from django.template.loader import render_to_string

from games.core.ultimate import notation
from games.core.ultimate.options import weigh
from games.learn.ultimate.lessons import RULES, lesson_of
from tests.learn import exhaustive
from tests.support import soak
from tests.support.lessons import moves_asked, question, work_through_ultimate
from tests.support.puzzles import answer
from tests.support.ultimate import reference, study
from tests.support.ultimate.reference import closed_boards, legal, takes_board

NO_GIFT = " ★ would have given no board away."
NAMES = ["take", "send", "free"]
NUMBERS = {name: digit for digit, name in reference.PLACES.items()}


def winnable(moves):
    return {square[0] for square in legal(moves) if takes_board(moves, square)}


# Each sentence, and whether it is true of the moves with the answer, its board and its mark (1).
CLAIMS = {
    "Three in a row: you win the BOARD.": lambda m, b, _: (
        b == m[-2] and takes_board(m[:-2], m[-2:])
    ),
    "That wins no board. ★ would have won one.": lambda m, *_: not takes_board(m[:-2], m[-2:]),
    "That sends THEM to the BOARD, and THEM wins it (1)." + NO_GIFT: (
        lambda m, b, one: b == m[-1] == one[0] and one in legal(m) and takes_board(m, one)
    ),
    "That gives THEM a free choice, and THEM wins the BOARD (1)." + NO_GIFT: (
        lambda m, b, one: (
            m[-1] in closed_boards(m) and one[0] == b in winnable(m) and takes_board(m, one)
        )
    ),
    "THEM must play in the BOARD, and cannot win it at once.": (
        lambda m, b, _: reference.open_boards(m) == {b} and not winnable(m)
    ),
    "THEM has a free choice, but can win no board at once.": (
        lambda m, *_: len(reference.open_boards(m)) > 1 and not winnable(m)
    ),
    "The BOARD is open, so THEM must play there.": lambda m, b, _: (
        reference.open_boards(m) == {b} == {m[-1]}
    ),
    "The BOARD is closed, so THEM may choose. ★ sends to an open one.": (
        lambda m, b, _: b == m[-1] in closed_boards(m) and len(reference.open_boards(m)) > 1
    ),
}


def is_true(words, moves, drawn):
    named = re.search(f"({'|'.join(sorted(NUMBERS, key=len, reverse=True))}) board", words)
    sentence = words.replace(named[0], "BOARD") if named else words
    sentence = re.sub(rf"\b{'XO'[len(moves) // 2 % 2]}\b", "THEM", sentence)
    assert bool(drawn) == ("(1)" in words)
    return CLAIMS[sentence](moves, named and NUMBERS[named[1]], drawn)


@pytest.mark.parametrize("name", NAMES)
def test_every_answer_to_every_position_is_judged_by_the_rule_and_explained_truly(name):
    lesson = lesson_of(name)
    assert len({exhaustive.forms(moves) for moves in lesson.positions.values()}) == 40
    for moves in lesson.positions.values():
        right = reference.obedient(name, moves)
        assert set() < set(right) < set(legal(moves))
        for square in legal(moves):
            answered = notation.parse(moves + square)
            words, diagram = lesson.feedback(answered)
            assert lesson.is_right(answered) == (square in right)
            assert list(map(str, diagram.annotations.starred)) == ([] if square in right else right)
            assert ("★" in words) == (square not in right)
            assert is_true(words, moves + square, "".join(map(str, diagram.ghosts))), (
                moves,
                square,
            )


def assert_the_computer_agrees(name, moves):
    board, right = notation.parse(moves).board, reference.obedient(name, moves)
    chances = {str(s): after.chance_of(board.turn) for s, after in weigh(board).squares.items()}
    assert min(chances.pop(square) for square in right) > max(chances.values())


@pytest.mark.soak
@pytest.mark.parametrize("name", NAMES)
def test_the_analysis_board_finds_every_obedient_square_better_than_every_other(name):
    for moves in Random(1).sample(list(lesson_of(name).positions.values()), soak.count(6, 40)):
        assert_the_computer_agrees(name, moves)


def test_the_command_mines_such_positions():
    call_command("mine", "take", "1", seed=2, stdout=(printed := StringIO()))
    assert_the_computer_agrees("take", printed.getvalue().strip())


def test_each_example_shows_what_its_words_say():
    take, send, free = (RULES[name].moves for name in NAMES)
    assert takes_board(take[:-2], take[-2:])
    assert (reference.marks(send)[send[-2:]], winnable(send)) == ("X", {send[-1]})
    assert (reference.marks(free)[free[-2:]], closed_boards(free)) == ("O", {free[-1]})


@pytest.mark.parametrize("name", NAMES)
def test_a_round_of_five_with_a_wrong_answer_and_then_five_in_a_row(visitor, name):
    page = visitor.open("/learn/").follow(f"[data-lesson={name}] a")
    assert page.has("#game .rule .picture")
    page = question(page)
    moves, right = moves_asked(page), reference.obedient(name, moves_asked(page))
    assert sorted(page.playable) == legal(moves)
    refused = page.play([moves[:2]])
    assert (answer(refused), refused.notice) == (None, "That square is taken. Choose an empty one.")
    page = page.play([min(set(legal(moves)) - set(right))])
    assert (answer(page), sorted(study.stars(page)), moves_asked(page)) == ("wrong", right, moves)
    assert answer(page.follow("#study").follow("#back")) == "wrong"
    assert "Only your first answer counts" in page.play(right[:1]).notice

    assert work_through_ultimate(visitor, name, 4).message == "You got 4 of 5 right."
    end = work_through_ultimate(visitor, name, 1)
    assert end.status == "Lesson finished!"
    assert end.html.select_one("#up-next")["href"] == (
        "/learn/send/" if name == "take" else "/learn/take/"
    )


def test_a_reply_that_falls_on_a_starred_square_is_drawn_beside_the_star(site):
    lesson = lesson_of("send")
    answers = (moves + square for moves in lesson.positions.values() for square in legal(moves))
    diagrams = (lesson.feedback(notation.parse(each)).diagram for each in answers)
    diagram = next(each for each in diagrams if set(each.ghosts) & set(each.annotations.starred))
    board = BeautifulSoup(render_to_string("board/diagram.html", {"diagram": diagram}), "lxml")
    [square] = board.select("[data-star]:has(.coming)")
    assert square.select_one(".coming use")["href"] == f"#{diagram.game.board.turn}"
    assert square.select_one(".coming ~ .star")
