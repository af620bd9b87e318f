import pytest
from playwright.sync_api import expect

from tests.browser import states

# The real oscillators play. This only notes their pitch.
LISTEN = """
    window.tones = [];
    const start = OscillatorNode.prototype.start;
    OscillatorNode.prototype.start = function (when) {
        tones.push(this.frequency.value);
        start.call(this, when);
    };
"""
LOADED = "() => performance.getEntriesByType('resource').some(({ name }) => name.includes('tones'))"


@pytest.fixture
def listener(new_browser):
    def new():
        tab = new_browser()
        tab.page.add_init_script(LISTEN)
        return tab

    return new


def heard(tab):
    return tab.page.evaluate("() => tones.splice(0)")


def switch_on(tab):
    tab.press("Sound").until("() => tones.length > 0")
    heard(tab)
    return tab


def test_it_is_off_at_first_and_its_script_is_not_loaded(listener):
    tab = listener().open().play(5)
    expect(tab.page.get_by_role("button", name="Sound")).to_have_attribute("aria-pressed", "false")
    assert (tab.page.evaluate(LOADED), heard(tab)) == (False, [])


def test_each_move_has_one_tone_and_an_ending_a_tune(listener):
    tab = switch_on(states.classic.two_players(listener))
    assert len(heard(tab.play(1425))) == 4
    assert heard(tab.press("Hints").press("Undo")) == []
    assert heard(tab.play(53))[-3:] == [523, 659, 784]
    assert heard(tab.press("Sound").press("New game").play(5)) == []


def test_it_is_remembered_and_tells_you_that_it_is_your_turn_online(listener):
    host, guest = states.rooms.room(listener)
    switch_on(host).open(host.page.url).until(LOADED)
    expect(host.page.locator("#sound")).to_have_attribute("aria-pressed", "true")
    heard(host.play(5))
    guest.shows("....X....")
    guest.play(1)
    host.shows("O...X....")
    assert heard(host) == [523, 659]


def test_offline_it_says_so_and_can_be_switched_on_later(listener):
    tab = listener().open()
    tab.page.context.set_offline(True)
    expect(tab.press("Sound").notice).to_contain_text("could not be reached")
    expect(tab.page.locator("#sound")).to_have_attribute("aria-pressed", "false")
    tab.page.context.set_offline(False)
    tab.errors.clear()
    assert len(heard(switch_on(tab).play(5))) == 2


def test_without_javascript_there_is_no_switch(new_browser):
    expect(new_browser(scripts=False).open().page.locator("#sound")).to_be_hidden()
