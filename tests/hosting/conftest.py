import secrets
import ssl
import tempfile
from contextlib import ExitStack

import pytest

from tests.browser.conftest import browser_type_launch_args, new_browser  # noqa: F401
from tests.hosting.parts import Caddy, Nginx, PostgreSQL
from tests.support.server import Server, free_port
from tests.support.visitor import Visitor


@pytest.fixture(scope="session")
def postgresql():
    # Not under pytest's own folder, which the postgres user may not enter.
    with tempfile.TemporaryDirectory() as folder:
        running = PostgreSQL(folder)
        yield running
        running.stop()


class Site:
    """As the manual says: two nodes on PostgreSQL behind nginx, or one on SQLite behind Caddy."""

    def __init__(self, stack, folder, postgresql, proxy=Nginx, path="", **options):
        port, is_single = free_port(), proxy is Caddy
        self.url = f"https://localhost:{port}"
        self.database = "" if is_single else postgresql.new_database()
        self.variables = {
            "DATABASE_URL": self.database,
            "TICTACTOE_PUBLIC_URL": self.url + path,
            "TICTACTOE_SECRET_KEY": "" if is_single else secrets.token_hex(32),
            "TICTACTOE_TRUSTED_PROXIES": "127.0.0.1",
        }
        names = "a" if is_single else "ab"
        self.nodes = [stack.enter_context(Server(folder / n, **self.variables)) for n in names]
        self.proxy = stack.enter_context(proxy(folder, port, self.nodes, **options))
        self.trust = ssl.create_default_context(cafile=self.proxy.certificate)

    def visitor(self, **options):
        return Visitor(self.url, verify=self.trust, **options)

    def restart_nodes(self, **changes):
        for node in self.nodes:
            node.stop()
            node.variables |= changes
            node.launch()


@pytest.fixture
def hosted(postgresql, tmp_path, request):
    with ExitStack() as stack:
        site = Site(stack, tmp_path, postgresql, **getattr(request, "param", {}))
        yield site
        for node in site.nodes:
            assert "Traceback" not in node.log
            assert "hunter2" not in node.log


@pytest.fixture
def hosted_browser(hosted, new_browser):  # noqa: F811
    return lambda **options: new_browser(base_url=hosted.url, ignore_https_errors=True, **options)
