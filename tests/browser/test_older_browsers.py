"""Chromium, less what older browsers lack."""

import pytest
from playwright.sync_api import expect


def test_without_popovers_the_rules_do_not_cover_ultimates_board(phone):
    def without_popovers(route):
        answer = route.fetch()
        route.fulfill(response=answer, body=answer.text().replace("popover", "unheard-of"))

    tab = phone()
    tab.page.add_init_script("delete HTMLElement.prototype.hidePopover")
    tab.page.route("**/ultimate/", without_popovers, times=1)
    tab.page.route("**/*.css", without_popovers)
    tab.open("/ultimate/").tap(tab.point("#square-55"))
    expect(tab.square(55)).to_have_attribute("data-mark", "X")


def never_arrives(route):
    route.abort()


def is_not_understood(route):
    answer = route.fetch()
    route.fulfill(response=answer, body=answer.text() + "\nsyntax from the future")


@pytest.mark.parametrize(
    ("files", "fault"),
    [
        ("**/*.js", never_arrives),
        ("**/htmx*.js", never_arrives),
        ("**/games/**/*.js", is_not_understood),
    ],
)
def test_where_the_scripts_cannot_run_the_plain_forms_work(phone, friends, files, fault):
    tab = phone()
    tab.page.route(files, fault)
    tab.scripts = False
    assert tab.open().choose(difficulty="hard").play(12).board == "XXO.O...."
    expect(tab.play(1).notice).to_have_text("That square is taken. Choose an empty one.")

    tab.open(friends.url).press("Join")
    friends.play(5)
    assert tab.refresh().play(1).board == "O...X...."
    tab.errors.clear()
