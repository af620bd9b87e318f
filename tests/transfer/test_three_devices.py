"""Weeks of both games on three devices, through the real pages: nothing lost or doubled."""

import csv
import re
from collections import Counter
from datetime import datetime
from random import Random

import pytest
from hypothesis import HealthCheck, settings
from hypothesis import strategies as st
from hypothesis.stateful import (
    RuleBasedStateMachine,
    initialize,
    invariant,
    precondition,
    rule,
    run_state_machine_as_test,
)

from games.board.variants import VARIANTS
from games.core import notation
from games.core.board import Mark
from games.core.opponent import Difficulty
from games.local.past_games import PastGame
from games.local.score import MOST_DEVICES
from tests.core import reference
from tests.support import cookies, games, soak
from tests.support.lessons import question
from tests.transfer.ledger import Game, Ledger, furthest, lines, tally
from tests.ultimate import reference as large

BEGINNING = 1_800_000_000
CARDS = {"vs Computer (Easy)": "easy", "vs Computer (Hard)": "hard", "vs Player": "local"}
RESULTS = ("won", "drawn", "lost")

RUNS = settings(
    max_examples=soak.count(5, 100),
    stateful_step_count=soak.count(20, 60),
    suppress_health_check=list(HealthCheck),
)

a_device, a_pick = st.integers(0, 2), st.integers(0, 99)
BY_NAME = {variant.name: variant for variant in VARIANTS}
PAGES = {"classic": "/", "ultimate": "/ultimate/"}
a_variant = st.sampled_from(list(PAGES))


def earlier_games(seed, count, variant="classic"):
    """No two of any seeds below 10 are from the same second."""
    rng = Random(seed)
    return [
        Game(
            BEGINNING - 10 * number - seed,
            notation.write(games.random_game(rng, rng.choice([81, 81, 81, 4]), BY_NAME[variant])),
            rng.choice(list(CARDS.values())),
            next(lines),
            variant=variant,
        )
        for number in range(1, count + 1)
    ]


OLD_GAMES = earlier_games(9, 160)  # version 2's devices have overlapping parts of these


def version_2(listed, score):
    past = (f"{g.moves}{g.opponent[0].replace('l', 'p')}X{g.at}" for g in listed)
    counts = {name: [score[name, result] for result in RESULTS] for name in CARDS.values()}
    return {
        **{"version": 2, "mode": "computer", "difficulty": "easy", "side": "X", "moves": ""},
        **{"revision": "first", "played": 0, "practice": False, "touched": False, "hints": False},
        **{"past": " ".join(past), "cleared": 0, "game": [1, 0, 0, "", None], "progress": [0, {}]},
        "score": {name[0].replace("l", "p"): each for name, each in counts.items()},
    }


def as_past(game):
    opponent = None if game.opponent == "local" else Difficulty(game.opponent)
    return PastGame(
        BY_NAME[game.variant].parse(game.moves), opponent, Mark.X, False, game.at, tag=game.line
    )


def number_in(text, words):
    found = re.search(rf"(\d+) {words}", text)
    return int(found[1]) if found else 0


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
    def __init__(self, arrive, clock):
        super().__init__()
        self.browsers, self.clock = [arrive() for _ in range(3)], clock
        self.ledgers, self.codes, self.clears = [], {}, 0  # a device has a ledger for each variant
        self.checked = {}

    def tick(self):
        self.clock[0] += 60
        return self.clock[0]

    @initialize(starts=st.tuples(*[st.sampled_from(["full", "old and full", "new", "old"])] * 3))
    def begin(self, starts):
        self.clock[0] = BEGINNING
        for number, (browser, start) in enumerate(zip(self.browsers, starts, strict=True)):
            browser.open().choose(difficulty="easy")
            count = 140 if "full" in start else 12 if start == "old" else 0
            if "old" in start:
                ledger = Ledger(OLD_GAMES[8 * number :][:count], version=2)
                session = version_2(ledger.listed, tally(ledger.results))
                browser.set_cookie(cookies.NAME, cookies.sign(session))
            else:
                ledger = Ledger(earlier_games(number, count))
                games.give(browser, list(map(as_past, ledger.results)))
            other = Ledger(earlier_games(number, 17 * (start == "full"), "ultimate"), 3, "ultimate")
            if other.results:
                games.give(browser, list(map(as_past, other.results)), BY_NAME["ultimate"])
            self.ledgers.append({"classic": ledger, "ultimate": other})
        for device in range(3):  # so that even a short run has something of every sort to lose
            for variant in PAGES:
                self.begin_a_game(device, variant, "hard", pick=0)
                self.play_or_finish(device, variant, pick=device, turns=9)
                self.undo(device, variant)
                self.play_or_finish(device, variant, pick=device + 3, turns=9)
                self.begin_a_game(device, variant, "local", pick=2)
            for _ in range(device):
                self.practise(device, "fork", right=True)

    @rule(device=a_device, variant=a_variant, pick=a_pick, turns=st.sampled_from([1, 2, 3, 9]))
    def play_or_finish(self, device, variant, pick, turns):
        ledger, browser, rng = self.ledgers[device][variant], self.browsers[device], Random(pick)
        if variant == "ultimate" and turns == 9 and not ledger.board.over:  # or it takes too long
            ledger.played(nearly_to_the_end(ledger.board.moves, rng), ledger.board.at)
            games.put_on_the_board(browser, ledger.board.moves, BY_NAME[variant])
        page = browser.open(PAGES[variant])
        for _ in range(turns):
            if page.playable:
                now, square = self.tick(), rng.choice(page.playable)
                page = page.play([square])
                reply = set(marks(page)) - {square, *ledger.board.marks}
                ledger.played(ledger.board.moves + square + "".join(reply), now)

    @rule(device=a_device, variant=a_variant)
    def undo(self, device, variant):
        if self.ledgers[device][variant].board.moves:
            self.ledgers[device][variant].undo(self.tick())
            assert self.browsers[device].open(PAGES[variant]).press("Undo").notice == ""

    @rule(
        device=a_device,
        variant=a_variant,
        opponent=st.sampled_from(list(CARDS.values())),
        pick=a_pick,
    )
    def begin_a_game(self, device, variant, opponent, pick):
        self.ledgers[device][variant].new_game(opponent, self.tick())
        setup = {"mode": "computer", "difficulty": opponent}
        page = self.browsers[device].open(PAGES[variant])
        page.press("New game", **({"mode": "local"} if opponent == "local" else setup))
        self.play_or_finish(device, variant, pick, turns=pick % 3)

    @rule(device=a_device, variant=a_variant, pick=st.integers(0, 2))
    def continue_a_game(self, device, variant, pick):
        ledger = self.ledgers[device][variant]
        waiting = [game for game in ledger.history if not game.over]
        if pick < len(waiting):
            ledger.resume(waiting[pick], self.tick())
            history = self.browsers[device].open(f"/history/?result=unfinished&variant={variant}")
            history.press(f"#game-{pick + 1} button")

    @rule(device=a_device, lesson=st.sampled_from(["fork", "mistakes"]), right=st.booleans())
    def practise(self, device, lesson, right):
        page = self.browsers[device].open(f"/learn/{lesson}/")
        if page.has("#stage"):
            page = question(page)
            board = page.board
            square = next(
                s for s in reference.empty(board) if (s in reference.right(board)) == right
            )
            page.play(square).press("Next")
            if right:
                self.ledgers[device]["classic"].learnt[lesson].add(reference.shape(board))

    @precondition(lambda self: self.clears < MOST_DEVICES - 3)  # each makes a new device of it
    @rule(device=a_device, plays_on=st.sampled_from([9, 0]))
    def clear(self, device, plays_on):
        self.clears += 1
        self.tick()
        self.browsers[device].open("/history/clear/").press("Clear history")
        for variant, ledger in self.ledgers[device].items():
            self.ledgers[device][variant] = ledger.cleared()
            self.begin_a_game(device, variant, ledger.board.opponent, pick=0)
        if device in self.codes:
            assert "withdrawn" in self.browsers[device - 1].open(self.codes.pop(device)[0]).notice
        for variant in PAGES:
            self.play_or_finish(device, variant, pick=0, turns=plays_on)

    @rule(device=a_device)
    def get_a_code(self, device):
        page = self.browsers[device].open("/history/move/").press("Get a code")
        sent = {variant: ledger.code() for variant, ledger in self.ledgers[device].items()}
        self.codes[device] = page.response.url.path, sent

    @rule(source=a_device, way=st.sampled_from([1, 2]), twice=st.booleans())
    def move(self, source, way, twice):
        """With the device's code if it has one, however much has happened since it was made."""
        if source not in self.codes:
            self.get_a_code(source)
        (address, sent), device = self.codes.pop(source), (source + way) % 3
        preview, now = self.browsers[device].open(address), self.tick()
        before, score = self.everything(device), self.shown_score(device)
        for variant, ledger in self.ledgers[device].items():
            ledger.receive(sent[variant], now)
        for _ in range(1 + twice):
            assert preview.press("Bring it here").notice == "Your games have arrived."

        after, said = self.everything(device), preview.text()
        stayed = [furthest(game, after) for game in before if any(map(game.leads_to, after))]
        gone = Counter(game.over for game in before if not any(map(game.leads_to, after)))
        assert number_in(said, "old games? will go") == gone[True]
        assert number_in(said, "unfinished games? will go") == gone[False]
        assert number_in(said, "games? that (is|are) not here") == len({*after} - {*stayed})
        assert number_in(said, "results? for") == (self.shown_score(device) - score).total()

    @rule(device=a_device, variant=a_variant, way=st.sampled_from([1, 2]), pick=a_pick)
    def go_on_elsewhere_and_come_back(self, device, variant, way, pick):
        other = (device + way) % 3
        for step in (
            lambda: self.move(device, way, twice=False),
            lambda: self.continue_a_game(other, variant, pick=0),
            lambda: self.play_or_finish(other, variant, pick, turns=9),
            lambda: self.move(other, 3 - way, twice=False),
        ):
            step()
            self.each_device_agrees_with_its_ledger()

    def everything(self, device):
        return [game for ledger in self.ledgers[device].values() for game in ledger.everything]

    def shown_score(self, device):
        cards = self.browsers[device].open("/history/?result=unfinished&opponent=medium")
        return +Counter(
            {
                (card.h2.text, result): int(count.text)
                for card in cards.html.select(".scores .card")
                for result, count in zip(RESULTS, card.select("dd"), strict=True)
            }
        )

    @invariant()
    def each_device_agrees_with_its_ledger(self):
        for device, (browser, ledgers) in enumerate(zip(self.browsers, self.ledgers, strict=True)):
            state = browser.cookie(cookies.NAME), repr([vars(each) for each in ledgers.values()])
            if self.checked.get(device) != state:  # or the same pages would meet the same ledger
                self.checked[device] = state
                self.compare(browser, ledgers, self.shown_score(device))

    def compare(self, browser, ledgers, score):
        for variant, ledger in ledgers.items():
            assert marks(browser.open(PAGES[variant])) == ledger.board.marks
            listed = browser.open(f"/history/games.csv?variant={variant}").response.text
            _, *rows = csv.reader(listed.splitlines())
            assert [(datetime.fromisoformat(at).timestamp(), *rest) for at, *rest in rows] == [
                (game.at, game.moves, game.opponent, "X", game.result, str(game.practice).lower())
                for game in ledger.history
            ]
            suffix = " · Ultimate" * (variant == "ultimate")
            own = {(CARDS[card], r): score[card + suffix, r] for card in CARDS for r in RESULTS}
            least, most = ledger.score
            assert least <= Counter(own) <= most
        rows = browser.open("/learn/").html.select("[data-lesson]")
        shown = {r["data-lesson"]: (int(r["data-done"]), int(r["data-total"])) for r in rows}
        mistakes, learnt = ledgers["classic"].mistakes, ledgers["classic"].learnt
        assert shown["fork"] == (len(learnt["fork"]), 26)
        assert shown["mistakes"] == (len(mistakes & learnt["mistakes"]), len(mistakes))


@pytest.mark.soak
@pytest.mark.slow
@pytest.mark.timeout(3600)
def test_no_order_of_playing_and_moving_loses_or_doubles_anything(db, arrive, clock, settings):
    settings.ROOMS_PER_HOUR = 10**6
    run_state_machine_as_test(lambda: Devices(arrive, clock), settings=RUNS)
