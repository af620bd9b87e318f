"""States of the lobby and of rooms."""

from playwright.sync_api import expect

from games.core.ultimate.notation import squares_in
from tests.browser.states.registry import click, state
from tests.browser.states.ultimate import with_findings
from tests.support.friends import take_turns
from tests.support.ultimate import examples

# The widest sign that Unicode has, and a right-to-left name under a tower of accents.
ODD_NAMES = ("\ufdfd" * 20, "\u05d3\u05df" + "\u0301" * 17 + "!")
LONG_NAMES = ("W" * 20, "Maximiliane Überall")


def create(tab, variant="classic", name=""):
    tab.open("/online/").page.select_option("[name=variant]", variant)
    tab.page.fill("[name=nickname]", name)
    return click(tab, ".ways .primary")


def join(tab, url, name=""):
    tab.open(url).page.fill("[name=nickname]", name)
    return click(tab, "#join")


def room(new, variant="classic", names=("", "")):
    host = create(new(), variant, names[0])
    guest = join(new(), host.page.url, names[1])
    expect(host.refresh().page.locator("#ask-resign")).to_be_attached()
    return host, guest


@state
def lobby_empty(new):
    return new().open("/online/")


@state
def lobby_with_rooms_and_a_typo(new):
    host, _ = room(new)
    return click(host.open("/online/"), ".ways .primary").open("/online/?code=ACD-347")


@state
def invitation(new):
    return create(new())


@state
def invitation_with_qr_code(new):
    return invitation(lambda: new(by_name=True))


@state
def invited(new):
    return new().open(invitation(new).page.url)


@state
def waiting_for_a_move(new):
    return room(new)[0].play(5)


@state
def asked_for_a_takeback(new):
    host, guest = room(new)
    click(host.play(5), "#takeback")
    expect(guest.refresh().page.locator("#accept")).to_be_visible()
    return guest


@state
def resigned(new):
    return click(asked_to_resign(new), "#resign")


@state
def asked_to_resign(new):
    return click(room(new)[0].play(5), "#ask-resign")


@state
def asked_to_leave(new):
    return click(room(new)[0].play(5), "#ask-leave")


@state
def asked_to_free_the_seat(new):
    return click(room(new)[0], "#ask-leave")


@state
def offered_a_rematch(new):
    host, guest = room(new)
    click(click(click(host.play(5), "#ask-resign"), "#resign"), "#rematch")
    expect(guest.refresh().page.locator("#decline-rematch")).to_be_visible()
    return guest


@state
def left_alone(new):
    host, guest = room(new)
    click(click(host.play(5), "#ask-leave"), "#leave")
    expect(guest.refresh().page.locator("#link")).to_be_visible()
    return guest


@state
def invited_after_a_game(new):
    return new().open(left_alone(new).page.url)


@state
def back_after_a_missed_ending(new):
    stayer = left_alone(new)
    click(new().open(stayer.page.url), "#join")
    expect(stayer.refresh().page.locator("#ask-resign")).to_be_attached()
    return stayer


@state
def watching(new):
    return new().open(room(new)[0].play(5).page.url)


@state
def reconnecting(new):
    host, _ = room(new)
    host.page.context.set_offline(True)
    expect(host.notice).not_to_be_empty()
    return host


@state
def a_friend_is_waiting(new):
    return room(new)[0].open()


@state
def no_such_room(new):
    return new().open("/g/AAAAAAAAA/")


def large_room(new, names=LONG_NAMES):
    host, guest = room(new, "ultimate", names)
    host.play([55])
    expect(guest.refresh().square(55)).to_have_attribute("data-mark", "X")
    guest.play([56])
    expect(host.refresh().square(56)).to_have_attribute("data-mark", "O")
    return host, guest


@state
def ultimate_invitation(new):
    return create(new(by_name=True), "ultimate", LONG_NAMES[0])


@state
def ultimate_invited(new):
    return new().open(create(new(), "ultimate", LONG_NAMES[0]).page.url)


@state
def ultimate_room_waiting(new):
    return large_room(new)[1]


@state
def ultimate_room_rules(new):
    return click(ultimate_invited(new), "#show-rules")


@state
def ultimate_room_takeback(new):
    host, guest = large_room(new)
    click(host, "#takeback")
    expect(guest.refresh().page.locator("#accept")).to_be_visible()
    return guest


@state
def ultimate_room_asking(new):
    host, _ = large_room(new)
    return click(host, "#takeback")


@state
def ultimate_room_lost(new):
    host, guest = room(new, "ultimate", LONG_NAMES)
    players = [tab.as_visitor() for tab in (host, guest)]
    take_turns(players, host.page.url, list(squares_in(examples.LOST_BY_SMALL_STEPS)))
    return with_findings(host.open(host.page.url))


@state
def ultimate_room_lost_and_offered_a_rematch(new):
    tabs = []
    host = ultimate_room_lost(lambda: tabs.append(new()) or tabs[-1])
    click(tabs[1].open(host.page.url), "#rematch")
    expect(host.refresh().page.locator("#decline-rematch")).to_be_visible()
    return host


@state
def ultimate_room_watched(new):
    return new().open(large_room(new, ODD_NAMES)[0].page.url)


@state
def odd_names_offered_a_rematch(new):
    host, guest = room(new, names=ODD_NAMES)
    click(click(click(host.play(5), "#ask-resign"), "#resign"), "#rematch")
    expect(guest.refresh().page.locator("#decline-rematch")).to_be_visible()
    return guest


@state
def odd_names_in_the_lobby(new):
    return odd_names_offered_a_rematch(new).open("/online/")


@state
def history_with_a_friends_name(new):
    host, _ = room(new, names=("Ada", "Wilhelmina Maria"))
    click(click(host.play(5), "#ask-resign"), "#resign")
    return click(host.open("/history/"), "#opponent summary")


@state
def odd_names_in_the_history(new):
    return odd_names_offered_a_rematch(new).open("/history/")


@state
def linking_from_a_room(new):
    return click(ultimate_invited(new), "#own-room")


@state
def name_too_long(new):
    return create(new(), name="n" * 21)


@state
def joining_with_a_name_too_long(new):
    return join(new(), invitation(new).page.url, "n" * 21)


@state
def room_unfolded(new):
    return click(waiting_for_a_move(new), "#unfold")


@state
def names_that_begin_alike(new):
    host, guest = room(new, names=("Christopher Müller", "Christopher Meier"))
    for tab, square in zip([host, guest] * 5, "123546879", strict=False):
        expect(tab.refresh().square(square)).to_be_enabled()
        tab.play(square)
    return host


@state
def offering_a_rematch(new):
    host, _ = room(new, "ultimate", LONG_NAMES)
    return click(click(click(host.play([55]), "#ask-resign"), "#resign"), "#rematch")
