"""Firefox and WebKit, from Debian's firefox-esr and webkit2gtk-driver.

Playwright drives only its own builds of them, so this speaks their WebDriver commands directly.
"""

import json
import socket
from contextlib import contextmanager, suppress
from pathlib import Path

import httpx
import pytest

from tests.support.server import Process, accepts, free_port, wait_for


class DriverError(Exception):
    pass


@contextmanager
def firefox(folder):
    port = free_port()
    (folder / "user.js").write_text(f'user_pref("marionette.port", {port});')
    command = ["firefox-esr", "--headless", "--marionette", "--profile", folder]
    with Process(command, HOME=str(folder)):
        wait_for(lambda: accepts(port), 60)
        with (
            socket.create_connection(("127.0.0.1", port), 60) as line,
            line.makefile("rb") as heard,
        ):

            def receive():
                return json.loads(heard.read(int(b"".join(iter(lambda: heard.read(1), b":")))))

            def send(name, path, **parameters):
                message = json.dumps([0, 0, f"WebDriver:{name}", parameters])
                line.sendall(f"{len(message)}:{message}".encode())
                *_, error, result = receive()
                if error:
                    raise DriverError(error)
                return result.get("value")

            receive()
            send("NewSession", "")
            yield send


@contextmanager
def webkit(folder):
    port, binary = free_port(), next(Path("/usr/lib").glob("*/webkit2gtk-4.*/MiniBrowser"))
    command = ["xvfb-run", "--auto-servernum", "WebKitWebDriver", f"--port={port}"]
    wanted = {"webkitgtk:browserOptions": {"binary": str(binary), "args": ["--automation"]}}
    with (
        Process(command, HOME=str(folder), WEBKIT_DISABLE_COMPOSITING_MODE="1"),
        httpx.Client(base_url=f"http://127.0.0.1:{port}", timeout=60, trust_env=False) as driver,
    ):
        wait_for(lambda: accepts(port), 60)
        session = driver.post("/session", json={"capabilities": {"alwaysMatch": wanted}}).json()

        def send(name, path, **parameters):
            answer = driver.post(
                f"/session/{session['value']['sessionId']}/{path}", json=parameters
            )
            if answer.is_error:
                raise DriverError(answer.text)
            return answer.json()["value"]

        yield send


@pytest.mark.parametrize("launch", [firefox, webkit])
def test_both_games_and_a_confirmed_resignation(launch, server, friends, tmp_path):
    def holds(expression):
        with suppress(DriverError):  # the page is being replaced
            return send("ExecuteScript", "execute/sync", script=f"return {expression}", args=[])

    def shows(selector, words):
        wait_for(
            lambda: words in (holds(f"document.querySelector('{selector}').textContent") or "")
        )

    def click(selector):
        ready = "!document.body.matches('.busy') && getComputedStyle(one).pointerEvents !== 'none'"
        wait_for(
            lambda: holds(f"[...document.querySelectorAll('{selector}')].some(one => {ready})")
        )
        [found] = send("FindElement", "element", using="css selector", value=selector).values()
        send("ElementClick", f"element/{found}/click", id=found)

    with launch(tmp_path) as send:
        for path in ("/", "/ultimate/"):
            send("Navigate", "url", url=server.url + path)
            while free := holds("document.querySelector('[data-plays]')?.id"):
                click(f"#{free}")
                wait_for(lambda: holds("!document.body.matches('.busy')"))
            assert holds("!!document.querySelector('[data-mood]')")
        click("#review")
        shows("#judgement", "estimate")

        send("Navigate", "url", url=server.url + friends.url)
        click("#join")
        shows("#status", "Next player: X")
        friends.play(5)
        shows("#status", "Next player: O")
        click("#unfold")
        click("#ask-resign")
        shows("#message", "Resign this game?")
        assert friends.x.status == "Next player: O"
        click("#resign")
        shows("#message", "You resigned.")
        assert friends.x.status == "Winner: X"
