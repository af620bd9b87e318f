import socket
from functools import partial

import pytest
from playwright.sync_api import expect

from tests.browser.tab import Tab
from tests.support import chromium
from tests.support.friends import Friends
from tests.support.visitor import Visitor

OWN_NAME = f"{socket.gethostname()}.local"
TO_LOOPBACK = f"--host-resolver-rules=MAP {OWN_NAME} 127.0.0.1"
# Chromium logs each refusal for its status, and that plain http has no use for one header.
HARMLESS = ("status of 422", "Cross-Origin-Opener-Policy header has been ignored")

expect.set_options(timeout=10_000)


@pytest.fixture(scope="session")
def browser_type_launch_args(browser_type_launch_args):
    return {
        **browser_type_launch_args,
        "executable_path": chromium.fastest(),
        "args": [TO_LOOPBACK, "--disable-gpu", "--disable-software-rasterizer"],  # a tenth faster
    }


@pytest.fixture
def new_browser(browser, server):
    """Opens browsers that share no cookies. A console error fails the test, unless cleared."""
    tabs = []

    def open_one(scripts=True, by_name=False, **options):
        """`by_name` reaches the server as a friend on the network would: not a secure context."""
        url = f"http://{OWN_NAME}:{server.port}" if by_name else server.url
        options = {"base_url": url, "locale": "en-GB", **options}
        context = browser.new_context(java_script_enabled=scripts, **options)
        context.set_default_timeout(10_000)
        tabs.append(Tab(context.new_page(), scripts))
        return tabs[-1]

    yield open_one
    errors = [error for tab in tabs for error in tab.errors]
    for tab in tabs:
        tab.page.context.close()
    assert [error for error in errors if not any(text in error for text in HARMLESS)] == []


@pytest.fixture
def tab(new_browser):
    return new_browser().open()


@pytest.fixture
def two_players(tab):
    return tab.choose(mode="local")


@pytest.fixture
def phone(new_browser):
    return partial(new_browser, viewport={"width": 360, "height": 640}, has_touch=True)


@pytest.fixture
def friends(server):
    """A room on the real server, with X seated and O invited."""
    return Friends(partial(Visitor, server.url))
