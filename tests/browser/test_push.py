"""Turn notices in Chromium. Only the call to its own push service is replaced."""

import json
from functools import partial

import pytest
from playwright.sync_api import expect

from tests.browser.checks import PHONE, assert_fits
from tests.browser.tab import Tab
from tests.support import chromium, store
from tests.support.push import PushService
from tests.support.server import Server, free_port, wait_for
from tests.support.visitor import Visitor

BUTTON = "Tell me when it is my turn"
IPHONE = "Mozilla/5.0 (iPhone; CPU iPhone OS 18_5 like Mac OS X) Version/18.5 Safari/604.1"
SUBSCRIBE = """PushManager.prototype.subscribe = async (options) => {
    const { endpoint, ...keys } = await newMailbox(options);
    return { toJSON: () => ({ endpoint, keys }) };
};"""
REGISTERED = "() => navigator.serviceWorker.getRegistrations().then((all) => all.length)"
NOTE_SHOWING = """() => {
    self.hasShown = false;
    const show = ServiceWorkerRegistration.prototype.showNotification.bind(self.registration);
    self.registration.showNotification = (...a) => show(...a).then(() => (self.hasShown = true));
}"""
SHOWN = """async () => (await registration.getNotifications()).map(({ title, body }) =>
    `${title}: ${body}`.replace(/[\u2068\u2069]/g, ""))"""
CLICK = """async () => {
    const opened = new Promise((resolve) => {
        clients.openWindow = (url) => resolve(["opened", url]);
        WindowClient.prototype.focus = async function () { resolve(["focused", this.url]); };
    });
    const [notification] = await registration.getNotifications();
    const click = new NotificationEvent("notificationclick", { notification });
    click.waitUntil = () => {};  // which only the browser's own events allow
    dispatchEvent(click);
    return opened;
}"""


@pytest.fixture
def service():
    with PushService() as running:
        yield running


@pytest.fixture
def whole_chromium(browser_type):
    """The headless shell has no notifications. This one can resolve no name, so it calls nobody."""
    nowhere = "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"
    with browser_type.launch(executable_path=chromium.on_path(), args=[nowhere]) as browser:
        yield browser


def waiting(tab, url, path="", **form):
    """The tab has O against Anna. Gives Anna's page."""
    anna = Visitor(url).open(f"{path}/online/").press("Create room", nickname="Anna", **form)
    tab.open(str(anna.response.url)).click(tab.page.locator("#join"))
    return anna.visitor.open(anna.response.url)


def with_permission(browser, url, mailbox_for):
    context, mailboxes = browser.new_context(base_url=url, permissions=["notifications"]), []

    def new_mailbox(options):
        mailboxes.append(mailbox_for())
        assert options == {"userVisibleOnly": True, "applicationServerKey": mailboxes[-1].site_key}
        return mailboxes[-1].fields

    context.expose_function("newMailbox", new_mailbox)
    context.add_init_script(SUBSCRIBE)
    return Tab(context.new_page()), mailboxes


def deliver(tab, content):
    devtools, found = tab.page.context.new_cdp_session(tab.page), []
    devtools.on(
        "ServiceWorker.workerRegistrationUpdated", lambda e: found.extend(e["registrations"])
    )
    devtools.send("ServiceWorker.enable")
    wait_for(lambda: tab.page.wait_for_timeout(10) or found)
    message = {"registrationId": found[0]["registrationId"], "data": json.dumps(content)}
    devtools.send("ServiceWorker.deliverPushMessage", {"origin": found[0]["scopeURL"], **message})


def show(tab, content):
    """Returns once it is shown. Chromium can drop a notice that is asked about any sooner."""
    [worker] = tab.page.context.service_workers
    worker.evaluate(NOTE_SHOWING)
    deliver(tab, content)
    wait_for(lambda: worker.evaluate("() => self.hasShown"))


@pytest.mark.parametrize("path", ["", "/play"])
def test_a_notice_reaches_a_closed_tab_and_opens_the_room(whole_chromium, service, tmp_path, path):
    url = f"http://127.0.0.1:{(port := free_port())}"
    variables = {"TICTACTOE_PUBLIC_URL": url + path, **service.variables}
    with Server(tmp_path, port=port, **variables) as server:
        new_mailbox = partial(service.mailbox_for, Visitor(url), path)
        tab, mailboxes = with_permission(whole_chromium, url, new_mailbox)
        anna, context = waiting(tab, url, path), tab.page.context
        assert (tab.page.evaluate(REGISTERED), context.service_workers) == (0, [])
        expect(tab.press(BUTTON).notice).to_contain_text("will tell you")
        room, [mailbox], [worker] = tab.page.url, mailboxes, context.service_workers
        assert tab.open(room).page.locator("#notify").count() == 0

        tab.open(f"{path}/privacy/")
        anna.play(5)
        store.execute(anna.visitor, "UPDATE push_pendingnotice SET due_at = '2000-01-01'", [])
        [(content, _, _)] = wait_for(lambda: mailbox.received)
        for title in ("An earlier one", content["title"]):
            show(tab, content | {"title": title})
        wait_for(lambda: worker.evaluate(SHOWN) == ["Anna is waiting for you: Your turn"])
        assert worker.evaluate(CLICK) == ["opened", room]
        assert worker.evaluate("() => caches.keys()") == []

        show(tab, content)
        wait_for(lambda: worker.evaluate(SHOWN))
        with tab.page.expect_response(room) as answer:
            tab.open(room)
        assert not answer.value.from_service_worker
        wait_for(lambda: not worker.evaluate(SHOWN))

        show(tab, content)
        wait_for(lambda: worker.evaluate(SHOWN))
        assert worker.evaluate(CLICK) == ["focused", room]
        show(tab, content)
        wait_for(lambda: worker.evaluate(SHOWN))
        tab.show()
        wait_for(lambda: not worker.evaluate(SHOWN))

        tab.open(f"{path}/history/move/").press("Turn off")
        wait_for(lambda: tab.page.evaluate(REGISTERED) == 0)
        assert (tab.errors, server.log) == ([], "")


def test_a_message_that_arrives_after_signing_out_is_not_shown(whole_chromium, service, tmp_path):
    with Server(tmp_path, **service.variables) as server:
        new_mailbox = partial(service.mailbox_for, Visitor(server.url))
        tab, _ = with_permission(whole_chromium, server.url, new_mailbox)
        waiting(tab, server.url)
        expect(tab.press(BUTTON).notice).to_contain_text("will tell you")
        shown = []
        [worker] = tab.open("/privacy/").page.context.service_workers
        worker.on("console", lambda entry: shown.append(entry.text))
        worker.evaluate("() => { registration.showNotification = (title) => console.log(title); }")
        deliver(tab, {"title": "Before", "body": "", "url": "/"})
        wait_for(lambda: tab.page.wait_for_timeout(10) or shown)
        tab.as_visitor().open("/history/delete/").press("Yes, delete")
        deliver(tab, {"title": "Anna is waiting for you", "body": "", "url": "/"})
        tab.until(f"async () => (await ({REGISTERED})()) === 0")
        assert shown == ["Before"]


def test_a_browser_with_another_push_service_is_told_so(whole_chromium, service, server):
    new_mailbox = partial(service.mailbox_for, Visitor(server.url))
    tab, _ = with_permission(whole_chromium, server.url, new_mailbox)
    waiting(tab, server.url)
    expect(tab.press(BUTTON).notice).to_contain_text("do not work with this site")


def test_a_failure_says_so_and_can_be_tried_again(new_browser, server):
    tab = new_browser()
    tab.page.add_init_script("""window.tries = 0;
        Notification.requestPermission = async () => "granted";
        PushManager.prototype.subscribe = () => Promise.reject(++tries)""")
    waiting(tab, server.url)
    for tries in (1, 2):
        tab.press(BUTTON).until(f"() => window.tries === {tries}")
        expect(tab.notice).to_contain_text("could not turn notices on")


def test_it_is_offered_only_while_you_wait_and_a_refusal_is_explained_once(new_browser, server):
    tab = new_browser()
    anna, button = waiting(tab, server.url), tab.page.get_by_role("button", name=BUTTON)
    expect(button).to_be_visible()
    anna.play(5)
    expect(button).to_have_count(0)
    expect(tab.play(1).press(BUTTON).notice).to_contain_text("Your browser blocks notices")
    assert button.count() == 0
    assert tab.open(tab.page.url).page.locator("#notify, #notice:not(:empty)").count() == 0
    assert tab.page.evaluate(REGISTERED) == 0


@pytest.mark.parametrize("options", [{"by_name": True}, {"scripts": False}])
def test_it_is_absent_where_push_cannot_work(new_browser, options):
    page = new_browser(**options).open("/online/").press("Create room").page
    assert (page.locator("#share").count(), page.locator("#notify").count()) == (1, 0)


@pytest.mark.parametrize("language", ["en", "de"])
def test_an_iphone_is_told_what_to_do_first(new_browser, server, language):
    tab = new_browser(user_agent=IPHONE, locale=language, **PHONE)
    tab.page.add_init_script("delete window.PushManager; delete window.Notification")
    waiting(tab, server.url, variant="ultimate")
    expect(tab.click(tab.page.locator("#notify")).notice).to_contain_text("Home")
    assert_fits(tab.page, [(360, 560)])


def test_the_manifest_is_one_for_which_an_iphone_allows_push(visitor):
    assert visitor.open("/manifest.json").response.json()["display"] == "standalone"
