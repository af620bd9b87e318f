"""A running match: Ultimate with names, the questions and Remind."""

import re
from functools import partial

import pytest
from playwright.sync_api import expect

from tests.browser import states
from tests.support.friends import Friends
from tests.support.server import Server
from tests.support.ultimate import examples, reference
from tests.support.visitor import Visitor

SHARE_SHEET = "navigator.share = async (data) => (window.shared = data);"


def play_in_turns(x, o, squares):
    for number, square in enumerate(squares):
        tab = (x, o)[number % 2]
        expect(tab.square(square)).to_have_attribute("data-plays", re.compile("[XO]"))
        tab.play([square])


def test_an_ultimate_match_with_names_outlasts_a_restart(new_browser, phone, tmp_path):
    moves = reference.split(examples.X_WINS)
    with Server(tmp_path) as server:
        anna = states.rooms.create(new_browser(base_url=server.url), "ultimate", "Anna")
        url = anna.page.url
        jörg = states.rooms.join(phone(base_url=server.url, locale="de"), url, "Jörg")
        everyone = (anna, jörg, watcher := new_browser(base_url=server.url).open(url))
        for tab in everyone:
            tab.page.evaluate("() => (window.neverReloaded = true)")

        play_in_turns(anna, jörg, [moves[0], "59"])
        jörg.press("Zug zurück?")
        asked = "Jörg asks to take back: O centre board, bottom right."
        expect(anna.page.locator("#message")).to_contain_text(asked)
        anna.press("Accept")
        play_in_turns(jörg, anna, moves[1:8])

        server.stop()
        expect(jörg.notice).not_to_be_empty()
        server.launch()
        for tab in everyone:
            expect(tab.notice).to_be_empty()
        play_in_turns(anna, jörg, moves[8:])
        endings = [
            "You won! With the diagonal. Review",
            "Verloren Anna hat die Diagonale voll und gewinnt. Analyse",
            "Anna won! With the diagonal. Review",
        ]
        for tab, ending in zip(everyone, endings, strict=True):
            expect(tab.page.locator("#message")).to_have_text(ending)
            listed = tab.page.locator("#played [aria-hidden]").all_text_contents()
            assert [entry.strip()[-2:] for entry in listed] == moves
            expect(tab.page.locator("#ask-resign")).to_have_count(0)

        anna.press("Rematch")
        expect(jörg.page.locator("#message")).to_contain_text("Anna bietet eine Revanche an.")
        play_in_turns(jörg.press("Revanche"), anna, ["11"])
        expect(watcher.status).to_contain_text("Jörg plays top left board, top left.")
        expect(watcher.page.locator(".player")).to_have_text(["O Anna 1", "X Jörg 0"])
        for tab in everyone:
            assert tab.page.evaluate("() => window.neverReloaded")
            tab.forget_failed_requests()

        for tab, card in [(anna, "Won.+vs Jörg"), (jörg, "Verloren.+gegen Anna")]:
            expect(tab.open("/history/").page.locator(".games li:first-child")).to_contain_text(
                re.compile(card, re.DOTALL)
            )
            states.click(tab, ".games li:first-child a")
            expect(tab.page.locator("[data-chance]")).to_have_count(len(moves), timeout=30_000)
        for tab in everyone:
            tab.page.close()


@pytest.mark.parametrize("size", [(320, 568), (568, 320)])
def test_names_that_begin_alike_show_whole_and_say_who_you_are(phone, size):
    page = states.rooms.names_that_begin_alike(phone).page
    page.set_viewport_size(dict(zip(["width", "height"], size, strict=True)))
    expect(page.locator(".player dt")).to_have_text(
        ["X You Christopher Müller", "O Christopher Meier"]
    )
    cut = "all => all.filter((one) => one.scrollHeight > one.clientHeight + 2).length"
    assert page.locator(".player dt, .player bdi").evaluate_all(cut) == 0


@pytest.mark.parametrize("button", ["ask-resign", "ask-leave"])
def test_a_question_takes_the_focus_and_closes_on_escape(phone, friends, button):
    friends.o.press("Join")
    tab = phone().adopt(friends.play(5).people["o"]).open(friends.url)
    expect(tab.page.locator(f"#{button}")).to_be_hidden()
    tab.page.locator("#unfold").focus()
    assert (tab.keys("Enter", "Tab").focus, tab.keys("Escape").focus) == ("nickname", "unfold")
    tab.unfold(tab.page.locator(f"#{button}")).focus()
    assert tab.keys("Enter").focus == "cancel"
    expect(tab.page.locator(".menu")).to_be_hidden()

    tab.keys("Shift+Tab")
    yes = tab.focus
    friends.x.press("Ask to take back")
    expect(tab.page.locator("#message")).to_contain_text("A takeback request is waiting.")
    assert tab.focus == yes != "cancel"
    assert (tab.keys("Escape").focus, tab.page.locator("#cancel").count()) == ("unfold", 0)
    assert friends.o.status == "Next player: O"


def test_without_javascript_a_question_takes_the_focus_too(phone):
    expect(
        states.rooms.asked_to_resign(partial(phone, False)).page.locator("#cancel")
    ).to_be_focused()


@pytest.mark.parametrize("scripts", [True, False])
def test_enter_in_the_name_joins_and_later_saves(phone, friends, scripts):
    tab = phone(scripts).open(friends.url)
    for name in ("Ben", "Benny"):
        tab.unfold(tab.page.locator("[name=nickname]")).fill(name)
        tab.keys("Enter")
        expect(tab.page.locator(".player bdi")).to_have_text(name)
    assert tab.board == "........."


def test_a_name_that_is_being_typed_outlasts_what_the_friend_does(new_browser, friends):
    tab = new_browser().open(friends.url)
    field = tab.page.locator("[name=nickname]")
    for name in ("Anna", "Annie"):
        tab.unfold(field).fill("Be")
        friends.x.press("Save", nickname=name)
        expect(tab.page.locator(".player.X bdi")).to_have_text(name)
        tab.page.keyboard.type("n")
        expect(field).to_have_value("Ben")
        tab.keys("Enter")


def test_remind_shares_the_link_or_else_copies_it(new_browser, friends):
    friends.o.press("Join", nickname="Zoë & Co+")
    with_sheet = new_browser().adopt(friends.people["o"])
    with_sheet.page.add_init_script(SHARE_SHEET)
    shared = with_sheet.open(friends.url).press("Remind").page.evaluate("() => shared")
    text = "\u2068Zoë & Co+\u2069 is waiting for you in a game of classic tic-tac-toe."
    assert shared == {"text": text, "url": with_sheet.page.url}

    tab = new_browser(permissions=["clipboard-read", "clipboard-write"]).adopt(friends.people["o"])
    expect(tab.open(friends.url).press("Remind").page.locator("#share")).to_contain_text("Copied.")
    assert tab.page.evaluate("() => navigator.clipboard.readText()") == tab.page.url


def test_a_new_room_shows_the_invitation_until_the_friend_has_joined(phone, friends):
    tab = phone().adopt(friends.people["x"]).open(friends.url)
    for part in ("#code", "#link", "#copy", "#share"):
        expect(tab.page.locator(part)).to_be_in_viewport(ratio=1)
    expect(tab.page.locator("#board")).to_be_hidden()
    on_the_link = tab.point("#link")
    tab.page.evaluate(
        """(point) => addEventListener("game:swapped", () => {
        window.wouldHit = document.elementFromPoint(point.x, point.y).closest("button");
    })""",
        on_the_link,
    )
    friends.o.press("Join")
    expect(tab.page.locator("#board")).to_be_visible()
    assert tab.page.evaluate("() => window.wouldHit === null")


def test_the_focus_follows_a_friends_move_in_ultimate(new_browser, server):
    friends = Friends(partial(Visitor, server.url), variant="ultimate")
    friends.o.press("Join")
    tab = new_browser().adopt(friends.people["o"]).open(friends.url)
    tab.square(11).focus()
    friends.play([57])
    expect(tab.square(75)).to_be_focused()
    tab.keys("3")
    assert friends.x.has("#square-73[data-mark=O]")
