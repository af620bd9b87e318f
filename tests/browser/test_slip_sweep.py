"""Whatever is tapped twice, or tapped just as the friend acts, nothing is lost."""

import re
from itertools import cycle, product
from random import Random

import pytest
from playwright.sync_api import expect

from tests.browser.checks import box, overlapping
from tests.browser.tab import Tab
from tests.support import chromium, soak
from tests.support.friends import Friends
from tests.support.server import wait_for
from tests.support.ultimate import examples, reference
from tests.support.visitor import Visitor

CONTROLS = """() => [...document.querySelectorAll("main :is(a, button)")]
    .filter((control) => control.checkVisibility({ visibilityProperty: true }))
    .filter((control) => !/^square-[1-46-9].$/.test(control.id))  // one small board stands for all
    .map((control, number) => (control.id ||= `unnamed-${number}`))"""
TAKEN_OVER = """(places) => places.filter(([id, x, y]) => {
    const there = document.elementFromPoint(x, y)?.closest(
        "#accept, #resign, #leave, #free-seat, #join, :has(+ #decline-rematch), [data-plays]");
    return there && there.id !== id;
})"""
PLACES = """() => [...document.querySelectorAll("main :is(a, button)")].flatMap((control) => {
    const { x, y, width, height } = control.getBoundingClientRect();
    if (!control.checkVisibility({ visibilityProperty: true })) return [];
    return [0.1, 0.5, 0.9].map((f) => [control.id, x + width * f, y + height * f])
        .filter(([, x, y]) => !document.elementFromPoint(x, y)?.closest("#board") ||
            control.closest("#board"));  // a link's reach may lie under the board
})"""
MEANT = {"resign", "leave", "free-seat"}  # the answers to a question

# What is done on the game page, and the page that is then opened.
LOCAL = {
    "running": (lambda page: page.play(1425), "/"),
    "against the computer": (lambda page: page.choose(mode="computer").play(5), "/"),
    "lost": (lambda page: page.choose(mode="computer", difficulty="hard").play(124), "/"),
    "put aside": (lambda page: page.play(1425).press("New game"), "/"),
    "looking back": (lambda page: page.play(14259), "/?step=2"),
    "last step": (lambda page: page.play(1425), "/?step=4"),
    "review": (lambda page: page.play(1425), "/review/154793/"),
    "history": (lambda page: page.play(1425).press("New game").play(5), "/history/"),
    "practice": (lambda page: page.play(1425).follow("#step-1").press("Play from here"), "/"),
    "lesson": (lambda page: page.play(1425), "/learn/fork/"),
    "puzzle": (lambda page: page.play(1425), "/puzzle/"),
    "lobby": (lambda page: page.play(1425), "/online/"),
    "ultimate": (lambda page: ultimate(page.play(1425)), "/ultimate/"),
    "ultimate, looking back": (lambda page: ultimate(page.play(1425)), "/ultimate/?step=2"),
    "analysis board": (lambda page: ultimate(page.play(1425)), "/ultimate/explore/5551/"),
    "ultimate review": (
        lambda page: ultimate(page.play(1425)),
        f"/ultimate/review/{examples.X_WINS[:24]}/",
    ),
}
# What has happened in a room, and what X does next. O holds the phone.
JOINED, OVER = "o:Join", "o:Join x:1 o:4 x:2 o:5 x:3"
ONLINE = {
    "invited": ("", ["watcher:Join"]),
    "inviting": (f"{JOINED} x:#ask-leave x:#free-seat", ["x:Join"]),
    "waiting": (
        f"{JOINED} x:1 o:4 x:2 o:5",
        ["x:3", "x:9", "x:#takeback", "x:#ask-resign x:#resign"],
    ),
    "to move": (f"{JOINED} x:1", ["x:#takeback", "x:#ask-leave x:#leave"]),
    "asked": (f"{JOINED} x:1 o:4 x:2 o:5 x:#takeback", ["x:3", "x:9"]),
    "asking": (f"{JOINED} x:1 o:4 o:#takeback", ["x:Accept", "x:Decline"]),
    "question": (f"{JOINED} x:1 o:4 x:2 o:5 o:#ask-resign", ["x:3"]),
    "freeing the seat": (f"{JOINED} o:#ask-leave", ["x:5"]),
    "leaving": (f"{JOINED} x:1 o:4 x:2 o:5 o:#ask-leave", ["x:3", "x:9"]),
    "over": (OVER, ["x:Rematch", "x:#ask-leave x:#free-seat"]),
    "offering": (f"{OVER} o:Rematch", ["x:Rematch", "x:Decline"]),
    "offered": (f"{OVER} x:Rematch", ["x:Withdraw"]),
}

# The same moves in Ultimate. The first stands for a whole opening, so that 3 wins there too.
*OPENING, O_FIRST, X_SECOND, O_SECOND, WINNING = reference.split(examples.X_WINS)
LARGE = {"x:1": OPENING, "o:4": [O_FIRST], "x:2": [X_SECOND], "o:5": [O_SECOND], "x:3": [WINNING]}
LARGE |= {"x:9": ["91"], "x:5": ["55"]}
GAMES = ["classic", "ultimate"]

FRIEND_ACTS = [
    (state, each, game) for state, (_, acts) in ONLINE.items() for each in acts for game in GAMES
]

pytestmark = pytest.mark.soak


def ultimate(page):
    page.visitor.open("/ultimate/").choose(mode="local").play([55, 51, 19, 95])


def some(names, quick):
    """One state with scripts and one without; under soak, each in both ways."""
    cases = [(name, scripts) for name in names for scripts in (True, False)]
    return pytest.mark.parametrize(("state", "scripts"), soak.count(quick, cases))


def act(friends, steps):
    """Gives the address of the last page that O saw."""
    pages = {"o": friends.o}
    for who, button in (step.split(":") for step in steps.split()):
        if button.isdigit() and friends.variant == "ultimate":
            friends.play(LARGE[f"{who}:{button}"])
            continue
        page = (
            pages[who] if button in ("#resign", "#leave", "#free-seat") else getattr(friends, who)
        )
        pages[who] = page.play(button) if button.isdigit() else page.press(button)
    url = str(pages["o"].response.url)
    return url if friends.url in url else friends.url


def double_taps(reach, gaps=(0.15, 0.3, 0.6)):
    """Each control in turn, tapped twice in a state that is reached afresh.

    A soak tries every gap. Otherwise controls take the gaps in turn, and one square does for all.
    """
    tab = reach()
    controls = [each for each in tab.page.evaluate(CONTROLS) if each not in MEANT]
    some_controls = [each for each in controls if not re.fullmatch(r"square-\d?[1-8]", each)]
    cases = soak.count(list(zip(some_controls, cycle(gaps))), list(product(controls, gaps)))
    assert len(cases) > 2
    for number, (control, gap) in enumerate(cases):
        tab = reach() if number else tab
        tab.page.evaluate(CONTROLS)
        tab.double_tap(f"#{control}", gap, across=Random(control).choice([0.15, 0.5, 0.85]))
        yield tab, (control, gap)
        tab.page.context.close()


def on_the_boards(visitor):
    return [visitor.open().board, visitor.open("/ultimate/").board]


def games_of(visitor):
    """The boards of the games in progress, and of all that Continue brings back, one by one."""
    boards = on_the_boards(visitor)
    for key in visitor.open("/history/").html.select("[name=game]"):
        path = key.find_parent("form")["action"]
        boards.append(visitor.open(path).press("#new", do="continue", game=key["value"]).board)
    return boards


@some(LOCAL, [("put aside", True), ("last step", False)])
def test_no_double_tap_costs_a_game_on_this_device(phone, server, state, scripts):
    prepare, url = LOCAL[state]
    running = []

    def reach():
        visitor = Visitor(server.url)
        prepare(visitor.open().choose(mode="local"))
        running[:] = on_the_boards(visitor)[state in ("lost", "practice") :]
        if state in ("put aside", "history", "practice"):
            running.append("XX.OO....")
        return phone(scripts).adopt(visitor).open(url)

    for tab, case in double_taps(reach):
        after = games_of(tab.as_visitor())
        for board in running:
            kept = any(
                all(a in (".", b) for a, b in zip(board, each, strict=True))
                for each in after
                if len(each) == len(board)
            )
            assert kept or case[0] == "undo", case


@pytest.mark.parametrize("gap", [0.15, 0.3])
@pytest.mark.parametrize("control", ["#square-9", "#undo", "#new", "#hints"])
def test_a_double_tap_sends_one_post(phone, server, control, gap):
    """The reply is held until after the second tap, so that no machine is too slow for this."""
    visitor = Visitor(server.url)
    visitor.open().choose(mode="local").play(1425)
    tab, posts, held = phone().adopt(visitor).open(), [], []
    tab.page.on("request", lambda request: request.method == "POST" and posts.append(request))
    tab.page.route("**/", lambda route: held.append(route), times=1)
    tab.touch(*[tab.point(control)] * 2, gap=gap)
    tab.until("() => window.busy")
    wait_for(lambda: tab.page.wait_for_timeout(10) or held).pop().continue_()
    tab.settle()
    assert len(posts) == 1


@pytest.mark.parametrize(("state", "link"), [("running", "#step-4"), ("review", "#back")])
def test_a_second_tap_on_a_link_to_the_game_does_not_land_on_undo(phone, server, state, link):
    prepare, url = LOCAL[state]
    visitor = Visitor(server.url)
    prepare(visitor.open().choose(mode="local"))
    tab = phone(False).adopt(visitor).open(url)
    tab.double_tap(link, 0.6)
    assert "XX.OO...." in games_of(tab.as_visitor())


@some(ONLINE, [("asked", True), ("offered", False)])
@pytest.mark.parametrize("game", soak.count(GAMES[:1], GAMES))
def test_no_double_tap_resigns_or_gives_up_a_seat(phone, server, state, scripts, game):
    rooms = []

    def reach():
        rooms.append(Friends(lambda: Visitor(server.url), variant=game))
        url = act(rooms[-1], ONLINE[state][0])
        tab = phone(scripts).adopt(rooms[-1].people["o"]).open(url)
        if scripts:  # an ending's findings come later, and may bring a button
            expect(tab.page.locator("[data-review]")).to_have_count(0)
        return tab

    # The guards are the same code in both games, and only a tap after them can tell them apart.
    gaps = (0.15, 0.3, 0.6) if game == "classic" else (0.6,)
    for _, case in double_taps(reach, gaps):
        page = rooms[-1].o
        assert "resigned" not in page.message, case
        assert page.has("#ask-leave") or state == "invited", case


@pytest.mark.parametrize(
    ("state", "friend", "game", "scripts"),
    soak.count(
        [
            (*case, True)
            for case in [("over", "x:Rematch", "ultimate"), *Random(1).sample(FRIEND_ACTS, 5)]
        ],
        [(*case, scripts) for case in FRIEND_ACTS for scripts in (True, False)],
    ),
)
def test_nothing_final_takes_anothers_place_when_the_friend_acts(
    phone, server, state, friend, game, scripts
):
    friends = Friends(lambda: Visitor(server.url), variant=game, nickname="Anna")
    url = act(friends, ONLINE[state][0])
    tab = phone(scripts, locale="de").adopt(friends.people["o"]).open(url)
    # An invitation stands in for the board until the friend joins.
    frame = tab.page.locator("#game" if state == "inviting" else "#board")
    places, board = tab.page.evaluate(PLACES), frame.bounding_box()
    act(friends, friend)
    if not scripts:
        tab.page.reload()  # beside a question there is no Refresh
    expect(tab.page.locator("[name=revision]")).to_have_value(friends.o.revision)
    tab.page.evaluate("() => document.body.removeAttribute('class')")
    tab.until("() => !document.querySelector('.unseen')")
    assert tab.page.evaluate(TAKEN_OVER, places) == []
    assert frame.bounding_box() == board


@pytest.mark.parametrize("font_size", [16, 32])
@pytest.mark.parametrize("asks", ["#ask-resign", "#ask-leave"])
def test_no_yes_comes_under_the_finger_that_asked(browser_type, server, font_size, asks):
    friends = Friends(lambda: Visitor(server.url))
    act(friends, f"{JOINED} x:1 o:4")
    font = [f"--blink-settings=defaultFontSize={font_size}"]
    with browser_type.launch(executable_path=chromium.fastest(), args=font) as browser:
        page = browser.new_page(base_url=server.url, viewport={"width": 390, "height": 844})
        tab = Tab(page).adopt(friends.people["o"]).open(friends.url)
        tab.point(asks)
        before = [box(page, each) for each in ("#takeback", asks)]
        yes = box(tab.click(page.locator(asks)).page, "#controls .primary")
        assert [each for each in before if overlapping([yes, each])] == []
