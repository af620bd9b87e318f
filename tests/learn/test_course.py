from functools import cache
from random import Random

import pytest

from games.board.variants import ULTIMATE
from games.core import notation
from games.core.board import Mark
from games.core.kinds import Kind
from games.core.opponent import Difficulty
from games.learn.classic import lesson_of
from games.learn.progress import Progress
from tests.core import reference
from tests.support import games
from tests.support.lessons import answer, question, work_through
from tests.support.ultimate import examples, study

TOTALS = {"win": 5, "block": 5, "fork": 26, "defend": 32, "trap": 10}
FIRST_ONLY = "Only your first answer counts. Press “Next” to go on."


def progress(visitor):
    rows = visitor.open("/learn/").html.select("li[data-lesson]")[: len(TOTALS)]
    assert {row["data-lesson"]: int(row["data-total"]) for row in rows} == TOTALS
    return {row["data-lesson"]: int(row["data-done"]) for row in rows}


@pytest.mark.parametrize("learner", "XO")
def test_two_rules_and_the_lessons_positions_are_all_of_perfect_play(learner):
    lessons = [lesson_of(kind) for kind in (Kind.FORK, Kind.DEFEND, Kind.TRAP)]
    games = [notation.parse(moves) for each in lessons for moves in each.positions.values()]
    taught = {reference.shape(reference.text(game.board)) for game in games}
    assert len(taught) == 68

    @cache
    def walk(cells):
        if winner := reference.winner(cells):
            assert winner == learner
            return
        mark, squares = reference.mover(cells), reference.empty(cells)
        if mark == learner and squares:
            known = reference.right(cells) if reference.shape(cells) in taught else squares
            other = "XO".replace(mark, "")
            squares = reference.wins_at(cells, mark) or reference.wins_at(cells, other) or known
            results = reference.results(cells)
            assert {results[square] for square in squares} == {max(results.values())}
        for square in squares:
            walk(reference.place(cells, square, mark))

    walk("." * 9)
    assert walk.cache_info().currsize > 1000


def test_a_learner_finishes_all_five_and_meets_all_68(visitor):
    games.give(visitor, games.random_past(Random(1), 150))
    game = visitor.open().play(5)
    met = {name: work_through(visitor, name, total, True) for name, total in TOTALS.items()}
    assert progress(visitor) == TOTALS
    assert (
        len({reference.shape(each) for name in ("fork", "defend", "trap") for each in met[name]})
        == 68
    )
    assert all(reference.kind(each) == name for name in met for each in met[name])
    assert {reference.mover(each) for each in met["defend"]} == {"X", "O"}
    assert met["defend"] == sorted(met["defend"], key=lambda cells: -cells.count("."))
    assert game.play(game.playable[0]).notice == ""

    assert visitor.open("/learn/").follow(".finished a").has("#square-55")
    proof = visitor.open("/learn/").press("Play Hard as O")
    assert proof.texts("option[selected]") == ["vs Computer", "Hard", "O"]


def test_one_who_always_answers_wrong_finishes_none_and_meets_each_again(visitor):
    for name in TOTALS:
        shapes = list(map(reference.shape, work_through(visitor, name, 7, False)))
        assert (len(set(shapes[:5])), shapes[5:]) == (5, shapes[:2])
    assert set(progress(visitor).values()) == {0}


@pytest.mark.parametrize("kind", [Kind.WIN, Kind.BLOCK])
def test_a_missed_position_is_not_drawn_again_before_it_is_due(kind):
    lesson = lesson_of(kind)
    for seed in range(1, 500):
        progress, met = lesson.go_on(Progress(seed)), []
        for _ in range(3):
            number, game = lesson.question(progress)
            cells = reference.text(game.board)
            wrong = next(s for s in reference.empty(cells) if s not in reference.right(cells))
            progress = lesson.go_on(lesson.answer(progress, wrong))
            met.append(number)
        assert len(set(met)) == 3, seed


def test_a_wrong_answer_ends_a_run_but_not_a_finished_lesson(visitor):
    for turns, right, done in [(4, True, 4), (1, False, 0), (5, True, 5), (1, False, 5)]:
        work_through(visitor, "block", turns, right)
        assert progress(visitor)["block"] == done


def test_only_the_first_attempt_counts_whatever_page_it_is_tried_from_again(visitor):
    asked = question(visitor.open("/learn/trap/"))
    assert not asked.has(".board .sketch, .star, [data-answer], #next:not([aria-disabled])")
    assert visitor.open("/learn/trap/").board == asked.board
    wrong = answer(asked, False)
    assert wrong.has(".board:has(.sketch) .star")
    assert answer(asked, True).notice == FIRST_ONLY
    assert visitor.open("/learn/trap/").has("[data-answer=wrong]")
    second = wrong.press("Next")
    for stale in (answer(asked, True), wrong.press("Next", htmx=True)):
        assert (stale.board, stale.notice) == (
            second.board,
            "That page was out of date, so nothing was counted.",
        )
    answer(second, True)
    assert answer(second, False).notice == FIRST_ONLY
    assert progress(visitor)["trap"] == 1


def test_progress_survives_clear_history_joins_on_linking_and_can_be_reset(db, arrive):
    old, new = arrive(), arrive()
    work_through(old, "fork", 3, True)
    work_through(new, "win", 2, True)
    old.open("/history/clear/").press("Clear history")
    link = old.open("/history/move/").press("Get a code").html.select_one("#link")["value"]
    new.open(link).press("Link this device")
    assert progress(new) == {"win": 2, "block": 0, "fork": 3, "defend": 0, "trap": 0}
    assert new.open("/learn/reset/").press("Reset progress").notice == "Your progress is reset."
    assert set(progress(new).values()) == {0}


def test_your_mistakes_come_most_recent_first_and_the_pages_lead_to_them(visitor):
    assert visitor.open("/learn/mistakes/").text("h1") == "No classic mistakes to practise"
    lost = visitor.open().choose(difficulty="hard").play(124)
    assert lost.follow("#review").follow("#lesson").text("h1") == "Block"
    assert visitor.open("/history/").follow("[data-kind=fork] a").text("h1") == "Fork"
    lost.choose(side="O")
    games.put_on_the_board(visitor, 1593748)
    assert work_through(visitor, "mistakes", 2, True) == ["X...O...X", "XXO.O...."]
    assert visitor.open("/learn/mistakes/").status == "Lesson finished!"


def practised(visitor):
    row = visitor.open("/learn/").html.select_one("[data-lesson=mistakes]")
    return int(row["data-done"]), int(row["data-total"])


def test_a_new_mistake_leaves_the_practised_ones_learnt_here_and_on_another_device(db, arrive):
    old, new = arrive(), arrive()
    old.open().choose(difficulty="hard", side="O")
    for moves in [1593748, 15243, 52719]:
        games.put_on_the_board(old, moves)
        old.open().press("New game")
    count = practised(old)[1]
    work_through(old, "mistakes", count, True)
    assert practised(old) == (count, count) >= (3, 3)
    old.open().choose(side="X").play(124)
    assert practised(old) == (count, count + 1)
    link = old.open("/history/move/").press("Get a code").html.select_one("#link")["value"]
    new.open(link).press("Link this device")
    assert practised(new) == (count, count + 1)
    assert new.open("/learn/mistakes/").board == "XXO.O...."


def test_a_mistake_that_was_taken_back_is_practised_too(visitor):
    page = visitor.open().choose(difficulty="hard").play(124).press("Undo")
    while page.playable:
        page = answer(page, True)
    assert (page.status, practised(visitor)) == ("It's a draw!", (0, 1))
    assert work_through(visitor, "mistakes", 1, True) == ["XXO.O...."]
    visitor.open("/history/clear/").press("Clear history")
    assert practised(visitor) == (0, 0)
    visitor.open().play(124)
    assert practised(visitor) == (0, 1)


def test_a_mistake_that_was_to_come_back_goes_with_its_game(visitor):
    visitor.open().choose(difficulty="hard").play(124)
    work_through(visitor, "mistakes", 1, False)
    visitor.open("/history/clear/").press("Clear history")
    visitor.open().choose(side="O")
    games.put_on_the_board(visitor, 1593748)
    assert set(work_through(visitor, "mistakes", 4, True)) == {"X...O...X"}


def test_an_unknown_lesson_is_a_translated_404_with_a_way_back(arrive):
    page = arrive(language="de").open("/learn/chess/")
    assert (page.code, page.text("h1")) == (404, "Diese Lektion gibt es nicht")
    assert page.follow("main a").has("[data-lesson]")


def test_learn_has_one_link_to_your_mistakes_and_it_leads_to_those_that_are_left(visitor):
    def link():
        [only] = visitor.open("/learn/").html.select("a[href*=mistakes]")
        return only["href"]

    assert link() == "/learn/mistakes/"
    lost = games.Played(ULTIMATE.parse(examples.LOST_BY_SMALL_STEPS), Difficulty.HARD, Mark.X)
    study.reviewed(games.give(visitor, [lost]), examples.LOST_BY_SMALL_STEPS)
    assert link() == "/learn/ultimate-mistakes/"
    visitor.open().choose(difficulty="hard").play(124)
    assert visitor.open(link()).texts(".side a") == ["Your mistakes: Ultimate"]
    work_through(visitor, "mistakes", 1, True)
    assert link() == "/learn/ultimate-mistakes/"
