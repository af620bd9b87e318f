"""The days in a row, across midnights, tabs and devices."""

import pytest

from games.players.models import PuzzleAttempt
from tests.support import linking
from tests.support.lessons import work_through_ultimate
from tests.support.puzzles import number, right_squares, solve, streak


def solve_on(visitor, clock, *days):
    for day in days:
        clock(day)
        page = solve(visitor.open("/puzzle/"))
    return page


def kept(visitor):
    return visitor.open("/learn/").text("[data-streak]")


def test_it_changes_at_midnight(visitor, clock):
    clock(0, hours=23.99)
    page = visitor.open("/puzzle/")
    assert (number(page), "in 1 minute" in page.text("#next-puzzle")) == (8, True)
    clock(1, hours=0)
    assert number(visitor.open("/puzzle/")) == 9


def test_days_add_up_stand_for_a_day_and_start_anew_after_a_gap(visitor, clock):
    page = solve_on(visitor, clock, 0, 1, 2)
    assert (page.text("[data-streak]"), len(page.html.select(".pips .right"))) == (
        "3 days in a row",
        3,
    )
    clock(3)
    assert streak(visitor.open("/puzzle/")) == 3
    clock(4)
    assert streak(visitor.open("/puzzle/")) == 0
    assert streak(solve(visitor.open("/puzzle/11/"))) == 0  # yesterday's, begun too late
    assert streak(solve_on(visitor, clock, 4)) == 1


def test_a_hint_costs_no_day_and_the_answer_does(visitor, clock):
    assert streak(solve(visitor.open("/puzzle/").press("Hint"))) == 1
    clock(1)
    earlier_tab = visitor.open("/puzzle/")
    earlier_tab.press("Show the answer")
    assert streak(solve(earlier_tab)) == 1
    clock(2)
    assert kept(visitor) == "1 solved"


@pytest.mark.parametrize("path", ["/puzzle/", "/puzzle/8/"])
@pytest.mark.parametrize("has_moved", [False, True])
def test_one_begun_before_midnight_counts_for_its_own_day(visitor, clock, path, has_moved):
    clock(0, hours=23.9)
    page = visitor.open(path)
    page = page.play(right_squares(page)) if has_moved else page
    clock(1, hours=0.1)
    page = solve(page)
    assert (number(page), streak(page), page.response.url.path) == (8, 1, "/puzzle/8/")
    assert streak(solve(page.follow("#puzzle"))) == 2


def test_with_scripts_too_and_the_address_then_names_it(visitor, clock):
    page = visitor.open("/puzzle/")
    clock(1)
    reply = page.press(f"#square-{right_squares(page)[0]}", htmx=True)
    assert (number(reply), reply.response.headers["HX-Replace-Url"]) == (8, "/puzzle/8/")
    assert streak(solve(visitor.open("/puzzle/").follow("#yesterday"))) == 1


def test_a_page_that_was_left_open_for_days_mends_no_gap(visitor, clock):
    page = visitor.open("/puzzle/")
    solve_on(visitor, clock, 1, 2)
    page = solve(page)
    assert (number(page), streak(page)) == (8, 2)


def test_a_puzzle_that_was_solved_early_is_set_afresh_on_its_day(visitor, clock):
    solve(visitor.open("/puzzle/9/"))
    assert kept(visitor) == "1 solved"
    clock(1)
    assert not visitor.open("/puzzle/").has("[data-solved]")
    solve_on(visitor, clock, 1)
    assert kept(visitor) == "1 day in a row · 1 solved"


def test_back_a_reload_and_a_second_device_count_nothing_twice(arrive, clock):
    phone, laptop = arrive(), arrive()
    linking.link(phone, laptop)
    pages = [each.open("/puzzle/") for each in (phone, laptop)]
    last_move = pages[0].play(right_squares(pages[0]))
    solve(last_move)
    for old in (*pages, last_move):
        again = old.press(f"#square-{right_squares(old)[0]}", htmx=True)
        assert (again.notice, streak(again)) == (
            "This puzzle is finished, so nothing was changed.",
            1,
        )
    assert kept(laptop) == "1 day in a row · 1 solved"


def test_all_of_it_survives_linking_and_clearing_and_goes_with_delete_everything(arrive, clock):
    phone, laptop = arrive(), arrive()
    solve_on(phone, clock, 0, 2)
    solve_on(laptop, clock, 1, 2, 3)
    phone.open("/puzzle/").press("Show the answer")
    solve(phone.open("/puzzle/400/"))
    work_through_ultimate(phone, "take", 5)
    work_through_ultimate(laptop, "free", 2)

    def lessons(visitor):
        page = visitor.open("/learn/")
        return [page.html.select_one(f"[data-lesson={n}]")["data-done"] for n in ("take", "free")]

    linking.link(phone, laptop)
    phone.open("/history/clear/").press("Clear history")
    for device in (phone, laptop):
        assert (kept(device), lessons(device)) == ("4 days in a row · 5 solved", ["5", "2"])
    linking.ask_to_sign_out(laptop).press("Yes, sign out")
    linking.delete_everything(phone)
    assert (kept(phone), lessons(phone)) == ("", ["0", "0"])
    assert not PuzzleAttempt.objects.exists()


def test_a_refusal_just_after_midnight_does_not_cost_the_day(visitor, clock):
    page = visitor.open("/puzzle/")
    clock(1, hours=0.1)
    refused = page.press("#square-11", square="50")
    assert "There is no such square" in refused.notice
    page = solve(refused)
    assert (number(page), streak(page)) == (8, 1)


def test_a_tab_that_was_opened_before_a_puzzles_day_counts_on_it(visitor, clock):
    page = visitor.open("/puzzle/9/")
    clock(1)
    assert streak(solve(page)) == 1


@pytest.mark.parametrize("day", ["0001-01-01", "9999-12-31", ""])
def test_a_day_that_cannot_be_is_today(visitor, clock, day):
    assert number(visitor.open("/puzzle/").press("Hint", day=day)) == 8
    assert str(PuzzleAttempt.objects.get().day) == "2027-01-04"


def test_linking_unsolves_nothing_and_hides_no_day(arrive, clock):
    phone, laptop = arrive(), arrive()
    solve(phone.open("/puzzle/1/"))
    phone.open("/puzzle/").press("Hint")
    clock(1)
    for each in (1, 8):
        laptop.open(f"/puzzle/{each}/").press("Hint")
    linking.link(phone, laptop)
    assert laptop.open("/puzzle/1/").has("[data-solved]")
    assert streak(solve(laptop.open("/puzzle/").follow("#yesterday"))) == 1
