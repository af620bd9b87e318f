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
    assert (number(page), page.html.select_one("#dated")["data-expires-in"]) == (8, "37")
    clock(1, hours=0)
    assert number(visitor.open("/puzzle/")) == 9


def test_days_add_up_and_neither_today_nor_yesterday_is_a_gap(visitor, clock):
    page = solve_on(visitor, clock, *range(10))
    assert (page.text("[data-streak]"), len(page.html.select(".pips .right"))) == (
        "10 days in a row",
        5,
    )
    assert not page.has("#yesterday")
    page = solve_on(visitor, clock, 11)
    assert (streak(page), number(page.follow("#yesterday"))) == (11, 18)
    assert page.text("#yesterday") == "Yesterday’s puzzle keeps your run"
    clock(12)
    assert streak(visitor.open("/puzzle/")) == 1
    assert streak(solve(visitor.open("/puzzle/18/"))) == 1  # too late


def test_yesterdays_puzzle_mends_the_run_whenever_it_was_opened(visitor, clock):
    page = solve(solve_on(visitor, clock, 0, 1, 3).follow("#yesterday"))
    assert (page.text("h1"), streak(page), page.has("#caption a")) == (
        "Yesterday’s puzzle",
        4,
        False,
    )
    clock(5)
    assert streak(visitor.open("/puzzle/")) == 4


def test_one_that_was_only_looked_at_before_midnight_is_offered_after_it(visitor, clock):
    clock(0, hours=23.97)
    visitor.open("/puzzle/")
    clock(1, hours=0.02)
    page = solve(visitor.open("/puzzle/").follow("#yesterday"))
    assert (number(page), streak(page)) == (8, 1)


def test_a_third_day_that_goes_on_after_midnight_keeps_the_two(visitor, clock):
    solve_on(visitor, clock, 0, 1)
    clock(2, hours=23.9)
    page = visitor.open("/puzzle/")
    clock(3, hours=0.1)
    page = page.play(right_squares(page))
    assert (streak(page), streak(solve(page))) == (2, 3)


def test_sunday_afternoon_and_monday_evening_in_los_angeles_are_two_days(visitor, clock):
    visitor.set_cookie("tictactoe_zone", "America/Los_Angeles")
    clock(-1, hours=15 + 8)
    solve(visitor.open("/puzzle/"))
    clock(0, hours=17 + 8)
    assert streak(solve(visitor.open("/puzzle/"))) == 2


def test_changing_the_zone_back_and_forth_earns_no_day_twice(visitor, clock):
    clock(0, hours=10.5)  # when three dates are in use
    seen = []
    for zone in ["Pacific/Kiritimati", "Pacific/Pago_Pago", "UTC"] * 2:
        visitor.set_cookie("tictactoe_zone", zone)
        page = visitor.open("/puzzle/")
        seen.append((number(page), page.has("[data-solved]"), streak(solve(page))))
    assert seen == [
        (9, False, 1),
        (7, False, 2),
        (8, False, 3),
        (9, True, 3),
        (7, True, 3),
        (8, True, 3),
    ]


def test_a_hint_costs_no_day_and_the_answer_does(visitor, clock):
    assert streak(solve(visitor.open("/puzzle/").press("Hint"))) == 1
    clock(1)
    earlier_tab = visitor.open("/puzzle/")
    earlier_tab.press("Show the answer")
    assert streak(solve(earlier_tab)) == 1
    clock(3)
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
