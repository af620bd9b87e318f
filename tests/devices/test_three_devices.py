"""Both games on three devices, through the real pages: nothing is lost or doubled."""

import csv
import re
from collections import Counter
from random import Random

import pytest
from hypothesis import HealthCheck, settings
from hypothesis import strategies as st
from hypothesis.stateful import (
    RuleBasedStateMachine,
    initialize,
    invariant,
    rule,
    run_state_machine_as_test,
)

from games.board.variants import ULTIMATE
from tests.core import reference
from tests.devices.ledger import Game, Ledger
from tests.support import games, linking, soak
from tests.support.lessons import question
from tests.support.ultimate import reference as large

TITLES = {f"vs Computer ({level.title()})": level for level in ("easy", "medium", "hard")}
TITLES["vs Player"] = "local"
PAGES = {"classic": "/", "ultimate": "/ultimate/"}
RUNS = settings(
    max_examples=soak.count(2, 100),
    stateful_step_count=soak.count(20, 60),
    suppress_health_check=list(HealthCheck),
)

a_device, a_pick, a_variant = st.integers(0, 2), st.integers(0, 99), st.sampled_from(list(PAGES))


def marks(page):
    taken = page.html.select("#board [data-mark=X], #board [data-mark=O]")
    return {square["id"].removeprefix("square-"): square["data-mark"] for square in taken}


def nearly_to_the_end(moves, rng):
    """A game of Ultimate goes on at random, and stops where X is to move."""
    whole = moves
    while choices := large.legal(whole):
        whole += rng.choice(choices)
    return max(moves, whole[: (len(whole) - 2) // 4 * 4], key=len)


class Devices(RuleBasedStateMachine):
    """Devices that are one player have the same ledger."""

    def __init__(self, arrive):
        super().__init__()
        self.browsers = [arrive() for _ in range(3)]
        self.ledgers = [Ledger() for _ in range(3)]
        self.keys = {}  # all that were ever made, each with its player's ledger

    @initialize(pick=a_pick)
    def begin(self, pick):
        for device in range(3):  # so that even a short run has something of every sort to lose
            for variant in PAGES:
                self.begin_a_game(device, variant, "easy", pick=0)
                self.play(device, variant, pick + device, turns=9)
                self.begin_a_game(device, variant, "local", pick=device)
            for _ in range(device):
                self.learn(device, "fork", right=True)
        self.link(pick % 3, way=1, twice=False)
        self.make_a_key(pick % 2)

    @rule(device=a_device, variant=a_variant, pick=a_pick, turns=st.sampled_from([1, 2, 3, 9]))
    def play(self, device, variant, pick, turns):
        ledger, browser, rng = self.ledgers[device], self.browsers[device], Random(pick)
        if variant == "ultimate" and turns == 9 and ledger.boards[variant].is_running:
            ledger.played(variant, nearly_to_the_end(ledger.boards[variant].moves, rng))
            games.put_on_the_board(browser, ledger.boards[variant].moves, ULTIMATE)  # for speed
        page = browser.open(PAGES[variant])
        for _ in range(turns):
            if page.playable:
                square, board = rng.choice(page.playable), ledger.boards[variant]
                page = page.play([square])
                reply = set(marks(page)) - {square, *board.marks}
                ledger.played(variant, board.moves + square + "".join(reply))

    @rule(device=a_device, variant=a_variant)
    def undo(self, device, variant):
        if self.ledgers[device].boards[variant].moves:
            self.ledgers[device].undo(variant)
            assert self.browsers[device].open(PAGES[variant]).press("Undo").notice == ""

    @rule(
        device=a_device,
        variant=a_variant,
        opponent=st.sampled_from(["easy", "medium", "local"]),
        pick=a_pick,
    )
    def begin_a_game(self, device, variant, opponent, pick):
        self.ledgers[device].put_on_the_board(Game(0, variant, opponent))
        setup = {"mode": "computer", "difficulty": opponent}
        page = self.browsers[device].open(PAGES[variant])
        page.press("New game", **({"mode": "local"} if opponent == "local" else setup))
        self.play(device, variant, pick, turns=1 + pick % 2)

    @rule(device=a_device, variant=a_variant, pick=st.integers(0, 2))
    def continue_a_game(self, device, variant, pick):
        waiting = [game for game in self.ledgers[device].history(variant) if not game.over]
        if pick < len(waiting):
            self.ledgers[device].put_on_the_board(waiting[pick])
            history = self.browsers[device].open(f"/history/?result=unfinished&variant={variant}")
            history.press(f".games li:nth-child({pick + 1}) button")

    @rule(device=a_device, lesson=st.sampled_from(["fork", "mistakes"]), right=st.booleans())
    def learn(self, device, lesson, right):
        page = self.browsers[device].open(f"/learn/{lesson}/")
        if page.has("#stage"):
            page = question(page)
            board = page.board
            square = next(
                s for s in reference.empty(board) if (s in reference.right(board)) == right
            )
            page.play(square).press("Next")
            if right:
                self.ledgers[device].learnt[lesson].add(reference.shape(board))

    @rule(device=a_device)
    def clear(self, device):
        if self.browsers[device].open("/history/move/").has("[data-device]"):  # it has a player
            self.browsers[device].open("/history/clear/").press("Clear history")
            self.ledgers[device].clear()

    @rule(source=a_device, way=st.sampled_from([1, 2]), twice=st.booleans())
    def link(self, source, way, twice):
        device = (source + way) % 3
        page = self.browsers[device].open(linking.get_code(self.browsers[source]).response.url.path)
        kept, other = self.ledgers[source], self.ledgers[device]
        if kept is other:
            assert page.text("h1") == "Already linked"
            return
        for _ in range(1 + twice):
            assert page.press("Link this device").notice == "This device is linked."
        self.join(kept, other)

    def join(self, kept, other):
        kept.join(other)
        self.ledgers = [kept if each is other else each for each in self.ledgers]
        self.keys |= dict.fromkeys(other.keys, kept)

    def can_be_left(self, device):
        return self.ledgers.count(self.ledgers[device]) > 1 or bool(self.ledgers[device].keys)

    @rule(device=a_device)
    def make_a_key(self, device):
        key = linking.make_key(self.browsers[device])
        self.keys[key], self.ledgers[device].keys = self.ledgers[device], [key]

    @rule(device=a_device)
    def withdraw_the_oldest_key(self, device):
        if own := self.ledgers[device].keys:
            linking.withdraw_key(self.browsers[device])
            own.remove(next(key for key in self.keys if key in own))

    @rule(device=a_device, pick=a_pick, twice=st.booleans())
    def use_a_key(self, device, pick, twice):
        key, owner = list(self.keys.items())[pick % len(self.keys)]
        page = linking.enter(self.browsers[device], key)
        if key not in owner.keys or owner is self.ledgers[device]:
            works = key in owner.keys
            assert page.notice.startswith("That key works." if works else "There is no such key.")
            return
        assert page.press("Link this device").notice == "This device is linked."
        if twice:
            page.press("Link this device")
        if self.can_be_left(device):
            self.ledgers[device] = owner
        else:
            self.join(owner, self.ledgers[device])

    @rule(device=a_device)
    def lose_the_cookies(self, device):
        """Of a player with a key, whose lost device then leaves the list."""
        if own := self.ledgers[device].keys:
            browser = self.browsers[device]
            lost, _ = browser.open("/history/move/").form_of("[data-device=this] button")
            browser.http.cookies.clear()
            linking.use(browser, own[-1])
            browser.open(lost).press("Yes, sign out")

    @rule(device=a_device, by=a_device)
    def sign_out(self, device, by):
        """Or delete everything, on the last device of a player without a key."""
        page = self.browsers[device].open("/history/move/")
        if self.can_be_left(device):
            signer = by if self.ledgers[by] is self.ledgers[device] else device
            address, _ = page.form_of("[data-device=this] button")
            self.browsers[signer].open(address).press("Yes, sign out")
        elif page.has("[data-device]"):
            linking.delete_everything(self.browsers[device])
        self.ledgers[device] = Ledger()

    @invariant()
    def each_device_agrees_with_its_ledger(self):
        for browser, ledger in zip(self.browsers, self.ledgers, strict=True):
            for variant, board in ledger.boards.items():
                assert marks(browser.open(PAGES[variant], htmx=True)) == board.marks
                listed = browser.open(f"/history/games.csv?variant={variant}").response.text
                assert [
                    (row["moves"].replace(" ", ""), row["opponent"], row["result"])
                    for row in csv.DictReader(listed.splitlines())
                ] == [(game.moves, game.opponent, game.result) for game in ledger.history(variant)]
            assert shown_score(browser) == ledger.score
            assert len(browser.open("/history/move/").texts("[data-device=key]")) == len(
                ledger.keys
            )
            rows = browser.open("/learn/").html.select("[data-lesson]")
            shown = {r["data-lesson"]: (int(r["data-done"]), int(r["data-total"])) for r in rows}
            assert shown["fork"] == (len(ledger.learnt["fork"]), 26)
            learnt = ledger.mistakes & ledger.learnt["mistakes"]
            assert shown["mistakes"] == (len(learnt), len(ledger.mistakes))


def shown_score(browser):
    score = Counter()
    for row in browser.open("/history/?opponent=online").scores():
        title, _, variant = re.sub(r" (X w|W)on .*", "", row).partition(" · ")
        for result, count in zip(["won", "drawn", "lost"], re.findall(r"\d+", row), strict=True):
            score[variant.lower() or "classic", TITLES[title], result] = int(count)
    return +score


@pytest.mark.soak
@pytest.mark.slow
@pytest.mark.timeout(3600)
def test_no_order_of_playing_and_linking_loses_or_doubles_anything(arrive, settings):
    settings.WRONG_CODES_PER_HOUR = settings.ROOMS_PER_HOUR = settings.PLAYERS_PER_HOUR = 10**6
    run_state_machine_as_test(lambda: Devices(arrive), settings=RUNS)
