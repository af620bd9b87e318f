from random import Random

import pytest

from games.core import notation
from tests.core import reference
from tests.support import games
from tests.support.lessons import answer, question, work_through

EXCEPTION = "This position is an exception: the rules can go wrong here."


def test_the_rule_comes_first_and_is_then_one_tap_away(visitor):
    rule = visitor.open("/learn/defend/")
    assert (rule.has("#board"), len(rule.texts("#game .rule li"))) == (False, 3)
    page = rule.press("Next: try it")
    assert page.playable
    assert page.text("[popover] .rule") == rule.text("#game .rule")


def test_a_round_of_five_ends_on_a_page_that_says_how_it_went(visitor):
    page = question(visitor.open("/learn/fork/"))
    for right in (True, False, True, True, True):
        page = answer(page, right).press("Next")
    for end in (page, visitor.open("/learn/fork/")):
        assert (end.has("#board"), end.message) == (False, "You got 4 of 5 right.")
        assert [pip["class"] for pip in end.html.select("#pips span")][:2] == [["right"], ["wrong"]]
    page = page.press("Next round")
    assert (bool(page.playable), page.has("#pips [class]")) == (True, False)


def test_a_finished_lesson_ends_leads_on_and_stays_finished(visitor):
    work_through(visitor, "win", 5, True)
    end = visitor.open("/learn/win/")
    assert (end.status, end.has("#board, #next, #round")) == ("Lesson finished!", False)
    assert end.follow("#up-next").text("h1") == "Block"
    wrong = answer(end.press("Another round"), False)
    assert not any(words in wrong.text() for words in ("finished", "in a row"))
    wrong.press("Next")
    work_through(visitor, "win", 4, False)
    end = visitor.open("/learn/win/")
    assert (end.status, end.message) == ("Lesson finished!", "You got 0 of 5 right.")


def test_the_example_never_gives_the_open_position_away(visitor):
    example, page = reference.shape(reference.play("." * 9, 5, 2)), visitor.open("/learn/trap/")
    met = set()
    for _ in range(10):
        page = question(page)
        met.add(is_the_example := reference.shape(page.board) == example)
        assert page.has(".rule .picture") != is_the_example
        page = answer(page, True)
    assert met == {True, False}


def test_the_two_exceptions_say_so_before_and_after_the_answer(visitor):
    page, told = visitor.open("/learn/defend/"), []
    for _ in range(32):
        asked = question(page)
        page = answer(asked, True)
        assert (EXCEPTION in asked.message) == (EXCEPTION in page.message)
        told += [reference.shape(asked.board)] * (EXCEPTION in asked.message)
    boards = [notation.parse(moves).board for moves in ("246", "168")]
    assert told == [reference.shape(reference.text(board)) for board in boards]


@pytest.mark.parametrize("htmx", [False, True])
def test_an_answer_after_the_history_was_cleared_leads_to_a_way_on(visitor, htmx):
    visitor.open().choose(difficulty="hard").play(124)
    asked = visitor.open("/learn/mistakes/")
    visitor.open("/history/clear/").press("Clear history")
    page = answer(asked, True, htmx=htmx)
    if htmx:
        page = visitor.open(page.response.headers["HX-Redirect"])
    assert (page.text("h1"), page.text("main a")) == (
        "No classic mistakes to practise",
        "All lessons",
    )


def test_a_new_mistake_opens_the_finished_lesson_again(visitor):
    visitor.open().choose(difficulty="hard").play(124)
    work_through(visitor, "mistakes", 1, True)
    visitor.open().choose(side="O")
    games.put_on_the_board(visitor, 1593748)
    page = visitor.open("/learn/mistakes/")
    assert (page.board, page.has("#pips [class]")) == ("X...O...X", False)


def test_a_mistake_that_is_made_again_waits_again(visitor):
    for _ in range(2):
        visitor.open().choose(difficulty="hard").press("New game").play(124)
        assert visitor.open("/learn/").text("[data-lesson=mistakes]").endswith("0 of 1")
        asked = visitor.open("/learn/mistakes/")
        assert (asked.board, asked.has("#pips [class]")) == ("XXO.O....", False)
        answered = answer(asked, True, htmx=True)
        assert answered.text("#caption") == "1 of 1 learnt"
        assert visitor.open("/learn/mistakes/").press("Next").status == "Lesson finished!"


def test_a_mistake_made_again_is_asked_though_its_answer_was_left_open(visitor):
    visitor.open().choose(difficulty="hard").play(124)
    answer(visitor.open("/learn/mistakes/"), True)
    visitor.open().press("New game").play(124)
    asked = visitor.open("/learn/mistakes/")
    assert (asked.board, asked.text("#caption")) == ("XXO.O....", "0 of 1 learnt")
    assert answer(asked, True).text("#caption") == "1 of 1 learnt"


def test_a_mistake_made_again_waits_on_though_it_is_answered_wrongly(visitor):
    visitor.open().choose(difficulty="hard").play(124)
    work_through(visitor, "mistakes", 1, True)
    visitor.open().press("New game").play(124)
    assert answer(visitor.open("/learn/mistakes/"), False).text("#caption") == "0 of 1 learnt"


@pytest.mark.parametrize("right", [True, False])
def test_another_round_asks_no_position_twice_while_others_wait(visitor, right):
    games.give(visitor, games.random_past(Random(1), 12))
    total = int(visitor.open("/learn/").html.select_one("[data-lesson=mistakes]")["data-total"])
    assert total >= 6
    work_through(visitor, "mistakes", total, True)
    for _ in range(4):
        assert len(set(work_through(visitor, "mistakes", 5, right))) == 5


def test_each_refusal_gives_its_true_reason(visitor):
    first = question(visitor.open("/learn/fork/"))
    assert first.press("Next").notice == "Answer first: choose a square."
    answered = answer(first, True)
    assert answer(first, False).notice.startswith("Only your first answer counts.")
    answer(answered.press("Next"), True)
    for late in (answer(first, True), answered.press("Next")):
        assert late.notice == "That page was out of date, so nothing was counted."
