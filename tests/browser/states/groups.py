"""States of a group: its page, its rooms, and the pages of whoever runs it."""

from functools import partial
from random import Random

from tests.browser.states.registry import click, state
from tests.browser.states.rooms import LONG_NAMES, ODD_NAMES
from tests.support.groups import DRAW, O_WINS, Club
from tests.support.ultimate import reference
from tests.support.visitor import Visitor

CLASS = """Maya Ilyas Jonas Lena Noor Ben Ada Tom Kim Eli Sam Zoe Finn Ira Paul Mia Leo Yusuf
    Charlotte Emil Sofia Karl Amira Luis Greta"""


def club_for(tab, names="Anna Ben", **form):
    origin = tab.open("/privacy/").page.evaluate("() => location.origin")
    return Club(partial(Visitor, f"http://127.0.0.1:{origin.rpartition(':')[2]}"), names, **form)


def seen_by(tab, club, name, url=None):
    origin = tab.page.evaluate("() => location.origin")
    jar = club.people[name].http.cookies.items()
    tab.page.context.add_cookies([{"name": k, "value": v, "url": origin} for k, v in jar])
    return tab.open(url or club.url)


def a_class_at_play(tab, variant="ultimate", moves=(4, 8)):
    """Some have results, and then all but one are in a game."""
    club, names, rng = club_for(tab, CLASS, variant=variant), CLASS.split(), Random(3)
    for first, second in zip(names[:12], names[13:], strict=True):
        room = club.pair(first, second)
        club.people[rng.choice([first, second])].open(room).press("#ask-resign").press("#resign")
    for first, second in zip(names[:24:2], names[1::2], strict=True):
        if variant == "classic":
            squares = [*str(rng.choice([DRAW, O_WINS, 5193746]))[: rng.randint(2, 7)]]
        else:
            squares = reference.split(reference.random_game(rng))[: rng.randint(*moves)]
        club.play(club.pair(first, second), first, second, squares)
    club.find(names[-1])
    return club


@state
def group_new(new):
    tab = new(by_name=True).open("/online/")
    tab.page.fill("[name=title]", "Class 7b")
    return click(tab, "#start-group")


@state
def group_without_a_title(new):
    tab = new().open("/online/")
    tab.page.fill("[name=title]", " ")
    return click(tab, "#start-group")


@state
def group_invited(new):
    return (tab := new()).open(club_for(tab).url)


@state
def group_closed(new):
    club = club_for(tab := new())
    club.manage().press("#close")
    return tab.open(club.url)


@state
def group_of_two(new):
    club = club_for(tab := new(by_name=True), title="The Millers")
    club.game("Anna", "Ben")
    club.game("Anna", "Ben", DRAW)
    club.play(club.pair("Anna", "Ben"), "Anna", "Ben", 5)
    return seen_by(tab, club, "Ben")


@state
def group_waiting(new):
    club = club_for(tab := new(), "Anna Ben Cem Dana")
    club.game("Cem", "Dana")
    club.game("Anna", "Ben")
    club.find("Ben")
    return click(seen_by(tab, club, "Anna"), "#find")


@state
def group_with_odd_names(new):
    club = club_for(tab := new(by_name=True), "", title="W" * 40)
    for name, nickname in zip("abcd", [*ODD_NAMES, *LONG_NAMES], strict=True):
        club.join(name, nickname)
    club.game("a", "b", DRAW)
    club.game("c", "d")
    return click(seen_by(tab, club, "d"), "#find")


@state
def group_of_a_class(new):
    return seen_by(tab := new(by_name=True), a_class_at_play(tab), "owner")


@state
def group_name(new):
    return click(group_of_two(new), "#rename")


@state
def group_leaving(new):
    return click(group_of_two(new), "#ask-leave")


@state
def group_managed(new):
    club = club_for(tab := new(), "Anna")
    club.join("b", LONG_NAMES[0])
    return click(seen_by(tab, club, "owner"), "#manage")


@state
def group_removing(new):
    return click(group_managed(new), "li:last-child a")


@state
def group_deleting(new):
    return click(group_managed(new), "#ask-delete")


@state
def group_in_the_lobby(new):
    return group_of_two(new).open("/online/")


@state
def group_room_waiting(new):
    club = club_for(tab := new(), variant="ultimate")
    return seen_by(tab, club, "Ben", club.pair("Anna", "Ben"))


@state
def group_room_lost(new):
    club = club_for(tab := new())
    return seen_by(tab, club, "Ben", club.game("Anna", "Ben"))


@state
def group_room_offering(new):
    return click(group_room_lost(new), "#rematch")


@state
def group_room_abandoned(new):
    club = club_for(tab := new())
    room = club.pair("Anna", "Ben")
    club.people["Anna"].open(room).press("#ask-leave").press("#free-seat")
    return seen_by(tab, club, "Ben", room)
