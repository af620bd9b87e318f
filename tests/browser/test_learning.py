import re
import subprocess
import time

import pytest
from playwright.sync_api import expect

from tests.browser.states.lessons import answer, mistakes, question
from tests.core import reference


def test_a_lesson_by_keyboard_alone(tab):
    tab.open("/learn/block/")
    while tab.keys("Tab").focus != "begin":
        assert tab.focus != "square-1"
    for _ in range(5):
        assert tab.keys("Enter").focus.startswith("square-")
        [square] = reference.right(tab.board)
        assert tab.keys(str(square)).focus == "next"
        expect(tab.page.locator("[data-answer=right]")).to_contain_text("was about to complete")
    assert tab.keys("Enter").focus == "up-next"
    expect(tab.status).to_have_text("Lesson finished!")


@pytest.mark.parametrize("key", [("Enter", "\r", 13), (" ", " ", 32)], ids=["Enter", "Space"])
def test_a_key_pressed_twice_on_next_is_one_step(tab, key):
    answer(question(tab, "fork"), True).page.locator("#next").focus()
    keyboard, start = tab.page.context.new_cdp_session(tab.page), time.time()
    named = dict(zip(["key", "text", "windowsVirtualKeyCode"], key, strict=True))
    for moment in (start, start + 0.15):  # the presses bear their times, however slow this machine
        for kind in ("keyDown", "keyUp"):
            keyboard.send("Input.dispatchKeyEvent", {"type": kind, "timestamp": moment, **named})
        assert tab.settle().focus.startswith("square-")
    expect(tab.page.locator("[data-answer]")).to_have_count(0)


def test_a_tap_on_next_before_the_answer_has_come_does_not_skip_it(tab):
    square = min(reference.right(question(tab, "win").board))
    tab.click_at_once(f"#square-{square}", "#next").settle()
    expect(tab.page.locator("[data-answer=right]")).to_be_visible()


def test_practising_mistakes_that_another_tab_has_cleared_does_not_freeze(new_browser):
    tab = mistakes(new_browser)
    tab.another().open("/history/clear/").press("Clear history")
    tab.square(7).click()
    expect(tab.page.locator("h1")).to_have_text("No classic mistakes to practise")
    expect(tab.press("All lessons").page.locator("h1")).to_have_text("Learn")


def test_the_star_of_a_wrong_answer_is_no_order_and_a_tap_on_it_is_refused(tab):
    answer(question(tab, "win"), False).click(
        tab.page.locator("button:has(.star)").first, force=True
    )
    expect(tab.page.locator("[data-answer=wrong]")).to_contain_text("would have won")
    expect(tab.notice).to_contain_text("Only your first answer counts")


def test_a_lesson_in_lynx(server, tmp_path):
    def lynx(*keys):
        """The page after these keys, as lynx prints it."""
        printed = tmp_path / "page"
        printed.unlink(missing_ok=True)
        script = [*keys, "p", "^J", "^U", *str(printed), "^J", "Q"]
        (tmp_path / "keys").write_text("".join(f"key {key}\n" for key in script))
        options = [f"-cfg={tmp_path}/lynx.cfg", f"-cmd_script={tmp_path}/keys", "-term=vt100"]
        url = f"{server.url}/learn/win/"
        subprocess.run(["lynx", *options, url], check=True, capture_output=True, timeout=60)
        return printed.read_text()

    settings = {
        "ACCEPT_ALL_COOKIES": "TRUE",
        "PERSISTENT_COOKIES": "TRUE",
        "COOKIE_FILE": tmp_path / "cookies",
        "COOKIE_SAVE_FILE": tmp_path / "cookies",
        "DEFAULT_KEYPAD_MODE": "LINKS_AND_FIELDS_ARE_NUMBERED",
        **dict.fromkeys(["INFOSECS", "MESSAGESECS", "ALERTSECS"], 0),
    }
    (tmp_path / "lynx.cfg").write_text("".join(f"{k}:{v}\n" for k, v in settings.items()))
    begin = re.search(r"\[(\d+)\]begin\) Next", lynx())[1]
    squares = re.findall(r"\[(\d+)\]\d\) ([XO-])", lynx(*begin, "g", "^J", "^J"))
    assert len(squares) == 9
    right = min(reference.right("".join(mark for _, mark in squares).replace("-", ".")))
    page = lynx(*squares[right - 1][0], "g", "^J", "^J")
    assert "Three in a row." in page
    following = re.search(r"\[(\d+)\]next\) Next", page)[1]
    assert "Make three in a row." in lynx(*following, "g", "^J", "^J")
