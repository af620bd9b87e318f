import re
import sys

import pytest
from playwright.sync_api import expect

from tests.support.server import ROOT, Process, accepts, free_port, wait_for

COUNT_ANNOUNCEMENTS = """() => {
    window.announcements = 0;
    new MutationObserver(() => announcements++)
        .observe(document.querySelector("#status"), { childList: true, subtree: true });
}"""


def meet(host, guest, join="Join"):
    host.open("/online/").press("Create room")
    guest.open(host.page.url).press(join)
    if host.scripts:
        expect(host.status).to_contain_text("Next player: X")
    return host, guest


def take_turns(first, second, squares):
    for index, square in enumerate(str(squares)):
        tab = (first, second)[index % 2]
        expect(tab.refresh().square(square)).to_have_attribute("data-plays", re.compile("[XO]"))
        tab.play(square)


def test_two_players_and_a_watcher_play_a_game_a_takeback_and_a_rematch(new_browser):
    english, german = meet(new_browser(), new_browser(locale="de"), "Beitreten")
    watcher = new_browser().open(english.page.url)
    everyone = (english, german, watcher)
    for tab in everyone:
        tab.page.evaluate("() => (window.neverReloaded = true)")
    expect(english.page).to_have_title("Your turn · Tic-Tac-Toe")

    take_turns(english, german, 19)
    expect(german.page).to_have_title(re.compile("^Raum"))
    german.press("Zug zurück?")
    english.press("Accept")
    german.shows("X........")
    take_turns(german, english, 4253)
    expect(german.status).to_have_text("X setzt: oben rechts. Gewinner: X")
    watcher.shows("XXXOO....")

    english.press("Rematch")
    expect(german.page.locator("#message")).to_contain_text("Dein Gegner bietet eine Revanche an.")
    german.press("Revanche")
    take_turns(german, english, 5)
    for tab, score in zip(everyone, ["100", "001", "100"], strict=True):
        tab.shows("....X....")
        expect(tab.page.locator("#score dd")).to_have_text(list(score))
        assert tab.page.evaluate("() => window.neverReloaded")
        assert tab.errors == []


def test_the_same_game_with_javascript_off(new_browser):
    english, german = meet(new_browser(False), new_browser(False, locale="de"), "Beitreten")
    take_turns(english, german, 19)
    german.press("Zug zurück?")
    english.press("Refresh").press("Accept")
    take_turns(german, english, 4253)
    english.press("Rematch")
    expect(german.press("Aktualisieren").status).to_have_text("Gewinner: X")
    german.press("Revanche").play(5)
    assert english.press("Refresh").board == "....X...."


@pytest.mark.parametrize("focused", ["#square-9", "#ask-resign", "#ask-leave", "nav a >> nth=0"])
def test_an_update_neither_steals_focus_nor_repeats_an_announcement(new_browser, focused):
    x, o = meet(new_browser(), new_browser())
    if focused.startswith("#ask-"):
        o.click(o.page.locator("#unfold"))
    o.page.locator(focused).focus()
    o.page.evaluate(COUNT_ANNOUNCEMENTS)
    x.play(5)
    o.shows("....X....")
    for _ in range(2):  # as when the player comes back to the tab
        with o.page.expect_request("**/changes/*"):
            o.page.evaluate("() => dispatchEvent(new Event('focus'))")
    x.press("Ask to take back")  # which the last of those requests brings
    expect(o.page.locator("#accept")).to_be_visible()
    expect(o.page.locator(focused)).to_be_focused()
    assert o.page.evaluate("() => announcements") == 2


def test_when_the_focused_button_goes_the_next_enter_makes_no_move(new_browser):
    x, o = meet(new_browser(), new_browser())
    take_turns(x, o, 15)
    o.press("Ask to take back")
    x.page.locator("#decline").focus()
    x.keys("Enter")
    expect(o.page.locator("#message")).to_contain_text("Your friend declined the takeback.")
    expect(x.page.locator("#controls")).to_be_focused()
    assert x.keys("Enter").board == "X...O...."


def test_a_player_who_was_offline_catches_up(new_browser):
    x, o = meet(new_browser(), new_browser())
    o.page.context.set_offline(True)
    expect(o.notice).to_contain_text("Reconnecting…")
    x.play(5)
    o.page.context.set_offline(False)
    o.shows("....X....")
    expect(o.notice).to_be_empty()
    o.errors.clear()


def test_seven_rooms_in_seven_tabs_all_work(new_browser):
    host, guest = new_browser(), new_browser(False)
    tabs = [host, *(host.another() for _ in range(6))]
    for tab in tabs:
        tab.open("/online/").press("Create room")
    for tab in tabs:
        guest.open(tab.page.url).press("Join")
        take_turns(tab, guest, 15)
        tab.shows("X...O....")


def test_a_hidden_tab_holds_no_connection(new_browser):
    tab = new_browser().open("/online/").press("Create room")
    with tab.page.expect_response("**/changes/*wait=0") as answered:
        tab.hide()
    assert answered.value.status == 204


def test_an_ending_is_seen_only_once_its_tab_is_back_in_sight(new_browser):
    x, o = meet(new_browser(), new_browser())
    lobby = o.another()
    o.hide()
    x.play(5).press("Resign").press("Yes, resign")
    expect(o.status).to_contain_text("Winner: O")
    expect(lobby.open("/online/").page.locator(".has-news")).to_be_visible()

    with o.page.expect_response(lambda response: "wait=" not in response.url):
        o.show(focused=True)  # as a browser does, which cuts the first request short
    expect(lobby.open("/online/").page.locator(".has-news")).to_have_count(0)


def test_the_invitation_can_be_copied_on_plain_http(new_browser):
    tab = new_browser(by_name=True).open("/online/").press("Create room").press("Copy link")
    assert tab.page.evaluate("() => navigator.clipboard") is None
    expect(tab.page.locator("#copied")).to_have_text("Link copied.")
    link = tab.page.url
    tab.open("/online/").page.get_by_label("Got a code").press("ControlOrMeta+V")
    expect(tab.page.get_by_label("Got a code")).to_have_value(link)


def test_under_runserver_the_page_falls_back_to_short_polling(new_browser, tmp_path):
    port = free_port()
    command = [sys.executable, "manage.py", "runserver", "--noreload", port]
    with Process(command, cwd=ROOT, TICTACTOE_DATA_DIR=str(tmp_path)):
        wait_for(lambda: accepts(port))
        x, o = meet(*(new_browser(base_url=f"http://127.0.0.1:{port}") for _ in range(2)))
        take_turns(x, o, 15)
        x.shows("X...O....")
        for tab in (x, o):
            tab.page.close()


def test_a_new_name_reaches_the_field_on_another_device_unless_one_is_being_typed(new_browser):
    a, friend = meet(new_browser(), new_browser())
    b = new_browser().adopt(a.as_visitor()).open(a.page.url)
    for name, typed in [("Anna", ""), ("Annie", "Ann")]:
        if typed:
            b.unfold(b.page.locator("#nickname")).fill(typed)
        a.unfold(a.page.locator("#nickname")).fill(name)
        a.press("Save")
        for tab in (b, friend):
            expect(tab.page.locator(".strip")).to_contain_text(name)
        expect(b.page.locator("#nickname")).to_have_value(typed or name)


def test_a_name_that_was_refused_outlasts_the_friends_new_one(new_browser):
    x, o = meet(new_browser(), new_browser())
    for tab, name in [(x, "A" * 40), (o, "Ben")]:
        tab.unfold(tab.page.locator("#nickname")).fill(name)
        tab.press("Save")
    expect(x.page.locator(".strip")).to_contain_text("Ben")
    expect(x.page.locator("#nickname")).to_have_value("A" * 40)
    x.errors.clear()
