"""Days in a real browser, against a real server whose clock the tests set."""

from datetime import UTC, date, datetime, timedelta
from zoneinfo import ZoneInfo

import pytest
from playwright.sync_api import expect

from tests.browser.states.puzzles import as_page, solve
from tests.support import linking, puzzles, soak
from tests.support.server import ROOT, Server
from tests.upgrade import recorded
from tests.upgrade.test_format_4 import KEY, SHOWN, STORED, V4, devices_at

ZONES = [
    *["Pacific/Pago_Pago", "America/Los_Angeles", "America/St_Johns", "UTC", "Europe/Berlin"],
    *["Asia/Kolkata", "Pacific/Auckland", "Pacific/Kiritimati"],
]
SHORT_DAYS = [
    ("America/Los_Angeles", "2027-03-14"),
    ("Europe/Berlin", "2027-03-28"),
    ("America/Havana", "2027-03-14"),
]
SOME_ZONES = soak.count([ZONES[0], ZONES[-1]], ZONES)


@pytest.fixture(scope="module")
def clock(tmp_path_factory):
    folder = tmp_path_factory.mktemp("clock")

    def set_to(moment, zone="UTC"):
        local = datetime.fromisoformat(moment).replace(tzinfo=ZoneInfo(zone))
        (folder / "next").write_text(local.astimezone(UTC).isoformat())
        (folder / "next").replace(set_to.file)

    set_to.file = folder / "now"
    set_to(STORED["made_on"])
    return set_to


@pytest.fixture(scope="module")
def server(clock, tmp_path_factory):
    """On format 4's database."""
    recorded.restore_database(V4, data := tmp_path_factory.mktemp("data"))
    variables = {"PYTHONPATH": str(ROOT / "tests/support/clock"), "CLOCK_FILE": str(clock.file)}
    with Server(data, TICTACTOE_SECRET_KEY=KEY, **variables) as running:
        yield running
        assert "Traceback" not in running.log


def visit(tab, path):
    """Until the page is in the browser's own zone."""
    tab.page.goto(path, wait_until="commit")
    tab.until(
        """() => document.readyState === "complete" && document.querySelector("#dated").dataset.zone
            === Intl.DateTimeFormat().resolvedOptions().timeZone"""
    )
    return tab


def shown(tab):
    return puzzles.number(as_page(tab)), puzzles.streak(as_page(tab))


def number_of(day):
    return (date.fromisoformat(day) - date(2026, 12, 27)).days


@pytest.mark.soak
@pytest.mark.parametrize("zone", SOME_ZONES)
def test_a_day_runs_from_midnight_to_midnight_where_you_are(new_browser, clock, zone):
    tab = new_browser(timezone_id=zone)
    clock("2027-01-04 00:01", zone)
    assert shown(solve(visit(tab, "/puzzle/"))) == (8, 1)
    tab.open("/").choose(mode="local").play(14253)
    clock("2027-01-04 23:59", zone)
    assert as_page(visit(tab, "/puzzle/")).has("[data-solved]")
    assert as_page(visit(tab, "/history/")).text("time").startswith("Today, 12:01 AM")
    clock("2027-01-05 23:58", zone)
    assert shown(solve(visit(tab, "/puzzle/"))) == (9, 2)
    assert as_page(visit(tab, "/history/")).text("time") == "Yesterday"


@pytest.mark.soak
@pytest.mark.parametrize(("zone", "short_day"), soak.count(SHORT_DAYS[-1:], SHORT_DAYS))
def test_the_day_on_which_summer_time_begins_has_23_hours(new_browser, clock, zone, short_day):
    """Havana's has no midnight."""
    tab, day = new_browser(timezone_id=zone), date.fromisoformat(short_day)
    clock(f"{day - timedelta(1)} 23:30", zone)
    expires_in = as_page(solve(visit(tab, "/puzzle/"))).html.find(id="dated")["data-expires-in"]
    assert expires_in == str(30 * 60 + 1)
    clock(f"{day} 00:00", zone)
    assert shown(solve(visit(tab, "/puzzle/"))) == (number_of(short_day), 2)
    assert as_page(tab).html.find(id="dated")["data-expires-in"] == str(23 * 3600 + 1)
    clock(f"{day + timedelta(1)} 00:10", zone)
    assert shown(solve(visit(tab, "/puzzle/"))) == (number_of(short_day) + 1, 3)


def test_two_linked_devices_in_different_zones_share_one_run(new_browser, clock):
    clock("2027-01-05 02:00")
    east, west = (new_browser(timezone_id=zone).open() for zone in (ZONES[-2], ZONES[1]))
    linking.link(east.as_visitor(), west.as_visitor())
    assert shown(solve(visit(east, "/puzzle/"))) == (9, 1)
    assert shown(visit(west, "/puzzle/")) == (8, 1)
    assert shown(solve(west)) == (8, 2)
    clock("2027-01-05 10:00")
    for tab in (east, west):
        assert (shown(visit(tab, "/puzzle/")), as_page(tab).has("[data-solved]")) == ((9, 2), True)


@pytest.mark.soak
@pytest.mark.parametrize("zone", SOME_ZONES)
def test_format_4s_days_in_a_row_are_no_shorter(new_browser, server, clock, zone):
    """At either end of the day of the recording, and of the next, through which they stood."""
    made_on, devices = date.fromisoformat(STORED["made_on"]), devices_at(server)
    runs = {name: int(SHOWN[name]["streak"]) for name in ("solver", "phone")}
    assert runs == {"solver": 4, "phone": 2}
    for name, last_day in [("solver", made_on), ("phone", made_on + timedelta(1))]:
        tab = new_browser(timezone_id=zone).adopt(devices[name])
        for moment in (f"{made_on} 00:01", f"{last_day} 23:59"):
            clock(moment)
            assert shown(visit(tab, "/puzzle/"))[1] >= runs[name]


def test_whoever_plays_each_morning_in_sydney_keeps_format_4s_run(new_browser, server, clock):
    """Their last puzzle by UTC was the 2nd's, on the morning of the 3rd."""
    tab = new_browser(timezone_id="Australia/Sydney").adopt(devices_at(server)["laptop"])
    runs = []
    for day in (4, 5, 6):
        clock(f"2027-01-0{day} 08:00", "Australia/Sydney")
        runs.append(shown(solve(visit(tab, "/puzzle/")))[1])
    assert runs == [3, 4, 5]


def test_a_tab_that_was_drawn_before_another_told_the_zone_is_drawn_again(new_browser, clock):
    clock("2027-01-05 02:00")
    tab = new_browser(timezone_id="America/Los_Angeles")
    tab.page.add_init_script("document.cookie = 'tictactoe_zone=America/Los_Angeles;path=/'")
    assert shown(visit(tab, "/puzzle/")) == (8, 0)


@pytest.mark.parametrize("is_solved", [True, False])
def test_a_tab_left_open_overnight_offers_the_new_puzzle(new_browser, clock, is_solved):
    tab = new_browser(timezone_id="Europe/Berlin")
    tab.page.clock.install()
    clock("2027-01-04 10:00", "Europe/Berlin")
    visit(tab, "/puzzle/")
    if is_solved:
        solve(tab)
    clock("2027-01-05 08:00", "Europe/Berlin")
    tab.page.clock.fast_forward(22 * 3600 * 1000)
    if not is_solved:
        expect(tab.page.locator("h1")).to_have_text("Yesterday’s puzzle")
        assert shown(solve(tab.settle())) == (8, 1)
        tab.press("Go to today’s puzzle")
    expect(tab.page.locator("h1")).to_have_attribute("data-puzzle", "9")


def test_without_cookies_no_page_loads_twice(new_browser, clock):
    tab, loads = new_browser(timezone_id="Asia/Tokyo"), []
    tab.page.add_init_script(
        "Object.defineProperty(document, 'cookie', { get: () => '', set() {} })"
    )
    tab.page.on("request", lambda request: request.is_navigation_request() and loads.append(1))
    tab.open("/puzzle/").page.wait_for_timeout(300)
    assert (loads, "UTC" in tab.page.locator("#next-puzzle").inner_text()) == ([1], True)
