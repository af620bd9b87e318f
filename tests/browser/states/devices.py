"""States of linking, signing out and deleting."""

from playwright.sync_api import expect

from tests.browser.states.history import history_full
from tests.browser.states.lessons import question
from tests.browser.states.registry import click, state
from tests.browser.states.rooms import room


@state
def what_is_kept(new):
    return click(new().open(), "footer a")


@state
def devices_after_a_typo(new):
    return new().open("/history/move/?code=ACD")


def get_a_code(tab):
    return click(tab.open("/history/move/"), ".primary")


@state
def link_code(new):
    return get_a_code(new(by_name=True))


def linked(old, tab):
    return click(tab.open(get_a_code(old).page.url), ".primary")


@state
def link_preview(new):
    return new().open(get_a_code(history_full(new)).page.url)


@state
def link_preview_with_games_and_devices(new):
    tab = linked(question(room(new)[0], "win"), new())
    return tab.open(get_a_code(history_full(new)).page.url)


@state
def link_done(new):
    old = new()
    linked(old, new())
    if old.scripts:
        expect(old.page.locator("#code")).to_have_count(0)
    return old.settle()


@state
def one_device(new):
    return new().open().play(5).open("/history/move/")


@state
def two_devices(new):
    return linked(new(), new()).open("/history/move/")


def make_a_key(tab):
    return click(tab.open("/history/move/"), "#recovery button")


def enter_a_key(tab, owner):
    return tab.open(make_a_key(owner).page.locator("#link").input_value())


@state
def recovery_key(new):
    return make_a_key(new(by_name=True))


@state
def device_with_a_key(new):
    return make_a_key(new()).open("/history/move/")


@state
def asked_to_replace_a_key(new):
    return make_a_key(make_a_key(new()))


@state
def asked_to_withdraw_a_key(new):
    return click(device_with_a_key(new), "[data-device=key] button")


@state
def asked_to_sign_out_the_last_device(new):
    return click(device_with_a_key(new), "[data-device=this] button")


@state
def key_preview_with_games(new):
    return enter_a_key(new().open().play(5), history_full(new))


@state
def key_preview_on_a_shared_computer(new):
    return enter_a_key(make_a_key(new()), history_full(new))


@state
def asked_to_sign_out(new):
    return click(two_devices(new), "[data-device=other] button")


@state
def asked_to_delete_everything(new):
    return click(room(new)[0].play(5).open("/history/move/"), "[data-device] button")
