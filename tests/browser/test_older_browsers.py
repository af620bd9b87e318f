"""Chromium, less what Safari 15 and 16 lack."""

from playwright.sync_api import expect


def test_a_move_is_sent_without_abort_signal_timeout(phone):
    tab = phone()
    tab.page.add_init_script("delete AbortSignal.timeout")
    assert not tab.open().page.evaluate("() => !!AbortSignal.timeout")
    assert tab.tap(tab.point("#square-5")).board.count("O") == 1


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
