from datetime import UTC, datetime
from random import Random

import pytest
from django.utils import timezone

from tests.support import games, linking, store

EVENING_IN_LOS_ANGELES = datetime(2027, 1, 5, 3, 30, tzinfo=UTC)


@pytest.fixture
def played(arrive, monkeypatch):
    """Gives a visitor in that zone, an hour after a game."""
    monkeypatch.setattr(timezone, "now", lambda: EVENING_IN_LOS_ANGELES.replace(hour=4))

    def in_zone(zone, language="en", days_ago=0):
        moment = EVENING_IN_LOS_ANGELES.timestamp() - days_ago * 86400
        past = games.random_past(Random(3), 1)[0]._replace(played_at=moment)
        visitor = games.give(arrive(language=language), [past])
        visitor.set_cookie("tictactoe_zone", zone)
        return visitor

    return in_zone


def time_in_the_csv(visitor):
    return visitor.open("/history/games.csv").response.text.splitlines()[1].split(",")[0]


@pytest.mark.parametrize(
    ("zone", "written"),
    [
        ("America/Los_Angeles", "2027-01-04T19:30:00-08:00"),
        ("Asia/Calcutta", "2027-01-05T09:00:00+05:30"),  # as Chromium names it
        ("Etc/GMT-14", "2027-01-05T17:30:00+14:00"),
    ],
)
def test_the_csv_has_the_local_time_with_its_offset(played, zone, written):
    assert time_in_the_csv(played(zone)) == written


@pytest.mark.parametrize(
    "zone", ["", "Mars/Olympus", "America", "../../etc/passwd", "zone.tab", "%00", "A/" * 1500]
)
def test_any_other_zone_is_utc(played, zone):
    visitor = played(zone)
    assert time_in_the_csv(visitor) == "2027-01-05T03:30:00+00:00"
    assert visitor.open("/history/").texts("time") == ["Today, 3:30 AM UTC"]


@pytest.mark.parametrize(
    ("language", "days_ago", "date"),
    [
        ("en", 0, "Today, 7:30 PM"),
        ("de", 0, "Heute, 19:30"),
        ("en", 1, "Yesterday"),
        ("en", 2, "Jan 2"),
        ("de", 2, "2. Jan."),
        ("en", 4, "Dec 31, 2026"),
    ],
)
def test_a_card_has_one_date(played, language, days_ago, date):
    assert played("America/Los_Angeles", language, days_ago).open("/history/").texts("time") == [
        date
    ]


def test_the_devices_have_local_dates_and_none_was_used_tomorrow(played):
    visitor = played("America/Los_Angeles")
    added = "UPDATE players_device SET added_at = %s, last_used = '2027-01-05'"
    store.execute(visitor, added, ["2027-01-05 03:30:00"])
    shown = visitor.open("/history/move/").text("[data-device]")
    assert "Added Jan 4, 2027, 7:30 PM Last used Jan 4, 2027" in shown


def test_no_device_was_last_used_before_it_was_added(played):
    visitor = played("Pacific/Auckland")
    linking.link(visitor, played("Pacific/Pago_Pago"))
    added = "UPDATE players_device SET added_at = %s, last_used = '2027-01-04'"
    store.execute(visitor, added, ["2027-01-05 03:30:00"])
    assert "Last used Jan 5" in visitor.open("/history/move/").text("[data-device=other]")


def test_a_zone_stays_with_its_request(played):
    played("Asia/Tokyo").open("/history/")
    assert timezone.get_current_timezone_name() == "UTC"
