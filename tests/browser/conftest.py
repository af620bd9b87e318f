import socket

import pytest

from tests import chromium
from tests.browser.tab import Tab


@pytest.fixture(scope="session")
def browser_type_launch_args(browser_type_launch_args):
    to_loopback = f"--host-resolver-rules=MAP {socket.gethostname()}.local 127.0.0.1"
    return {
        **browser_type_launch_args,
        "executable_path": chromium.on_path(),
        "args": [to_loopback],
    }


@pytest.fixture
def new_browser(browser, server):
    """Opens browsers that share no cookies. A console error fails the test, unless cleared."""
    tabs = []

    def open_one(scripts=True, **options):
        options = {"base_url": server.url, "locale": "en-GB", **options}
        context = browser.new_context(java_script_enabled=scripts, **options)
        context.set_default_timeout(10_000)
        tabs.append(Tab(context.new_page(), scripts))
        return tabs[-1]

    yield open_one
    errors = [error for tab in tabs for error in tab.errors]
    for tab in tabs:
        tab.page.context.close()
    # Chromium logs every refusal for its status code.
    assert [error for error in errors if "status of 422" not in error] == []


@pytest.fixture
def tab(new_browser):
    return new_browser().open()


@pytest.fixture
def two_players(tab):
    return tab.choose(mode="local")
