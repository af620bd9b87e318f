"""All that the review says of each move, checked on the reference's board."""

import re
from collections import Counter
from random import Random

import pytest

from tests.support import soak
from tests.support.ultimate import examples, reference
from tests.support.ultimate.study import entries, line, reviewed, stars

BOARD = rf"(?P<board>{'|'.join(reference.PLACES.values())}) board"
NUMBERS = {name: number for number, name in reference.PLACES.items()}
BETTER = " ★ was better."
LETS = r"After it, (?P<them>.) can (?P<how>force a win|win at once)\."
REASONS = {
    "missed": r"(?<!\. )★ would have forced a win for (?P<us>.)\.",
    "allowed": rf"{LETS} ★ was the computer’s choice\.",
    "turned": rf"{LETS} ★ would have forced a win for (?P<us>.)\.",
    "passed": rf"It passed up a board: ★ would have won the {BOARD}\.",
    "free": rf"It gave (?P<them>.) a free choice, as the {BOARD} is closed\.{BETTER}",
    "sent": rf"It sent (?P<them>.) to the {BOARD}, which (?P=them) can win\.{BETTER}",
    "left": rf"It left (?P<them>.)’s two in a row open in the {BOARD}\.{BETTER}",
    "their two": rf"It lets (?P<them>.) get two in a row in the {BOARD}\.{BETTER}",
    "our two": rf"★ would have made two in a row in the {BOARD}\.",
    "expected": rf"The computer expects (?P<them>.) to win the {BOARD}"
    rf" in (?P<n>\d+) moves?\.{BETTER}",
    "none": r"The computer prefers ★\. The numbered marks show how the game may go on\.",
}
VERDICTS = {
    "good": "not the best",
    "inexact": "inexact",
    "mistake": "a mistake",
    "blunder": "a blunder",
}


def winning_squares(moves, mark, boards):
    """With which `mark` would win one of these boards."""
    taken = reference.marks(moves)
    return {
        board + place
        for board in set(boards) - reference.closed_boards(moves)
        for place in reference.PLACES
        if board + place not in taken
        and reference.rows_of({p: taken.get(board + p) for p in reference.PLACES} | {place: mark})
    }


def gain(moves, square):
    """What the side to move gets by that square."""
    mark = "XO"[len(moves) // 2 % 2]
    had, has = (winning_squares(each, mark, square[0]) for each in (moves, moves + square))
    return "board" if square in had else "two" if has - had else None


def visible_faults(before, played, star, them, reply):
    """Each that the move has and the star has not, with its board."""
    after, instead, faults = before + played, before + star, {}
    sent, sent_instead = reference.open_boards(after), reference.open_boards(instead)
    if reference.won_boards(after) == reference.won_boards(before) != reference.won_boards(instead):
        faults["passed"] = star[0]
    if len(sent) > 1 >= len(sent_instead):
        faults["free"] = played[1]
    if len(sent) == 1 and winning_squares(after, them, sent):
        faults |= {} if winning_squares(instead, them, sent_instead) else {"sent": min(sent)}
    if winning_squares(after, them, star[0]) and not winning_squares(instead, them, star[0]):
        faults["left"] = star[0]
    could_anyway = any(gain(instead, square) for square in reference.legal(instead))
    if reply and gain(after, reply) == "two" and not could_anyway:
        faults["their two"] = reply[0]
    if gain(before, star) == "two" and not gain(before, played):
        faults["our two"] = star[0]
    return faults


class Checker:
    def __init__(self, page, game):
        self.page, self.game, self.entries, self.known = page, game, entries(page), {}
        self.seen = Counter()

    def chance(self, number, mark):
        of_x = int(self.entries[number]["data-chance"])
        return of_x if mark == "X" else 100 - of_x

    def cost(self, number):
        mark = "OX"[number % 2]
        return self.chance(number - 1, mark) - self.chance(number, mark)

    def result(self, moves, claimed):
        """Only late positions are checked, as trying everything is slow."""
        if reference.open_squares(moves) <= soak.count(13, 15):
            assert reference.best_result(moves, self.known) == claimed, moves
            self.seen["solved"] += 1

    def move(self, number):
        entry, step = self.entries[number], self.page.follow(f"#step-{number}")
        if proven := entry.get("data-proven"):
            self.result(self.game[: 2 * number], None if proven == "draw" else proven)
        assert stars(step) == ([entry["data-better"]] if entry.get("data-better") else [])
        assert bool(stars(step)) == (
            entry["data-grade"] != "good" or entry.has_attr("data-deciding")
        )
        if stars(step):
            self.verdict(number, step)
            self.reason(number, step)
        elif 2 * number < len(self.game):
            self.standing(number, step.message)

    def verdict(self, number, step):
        grade, mark, cost = self.entries[number]["data-grade"], "OX"[number % 2], self.cost(number)
        assert grade == list(VERDICTS)[sum(cost >= least for least in (5, 10, 20))]
        figures = f": {self.chance(number - 1, mark)} → {self.chance(number, mark)}%"
        expected = f"{mark}’s move {number} was {VERDICTS[grade]}{figures if cost > 0 else '.'}"
        assert step.text("#message strong").lstrip("?! ") == expected
        signs = [
            (each.parent["id"][-2:], each["class"][1]) for each in step.html.select("td .sign")
        ]
        assert signs == [(self.game[2 * number - 2 :][:2], grade)] * (grade != "good")

    def reason(self, number, step):
        before, played = self.game[: 2 * number - 2], self.game[2 * number - 2 :][:2]
        [star], us, them = stars(step), "OX"[number % 2], "XO"[number % 2]
        assert star in set(reference.legal(before)) - {played}
        [(kind, said)] = [
            (kind, found.groupdict())
            for kind, pattern in REASONS.items()
            if (found := re.search(pattern, step.message))
        ]
        assert (said.get("us", us), said.get("them", them)) == (us, them)
        faults = visible_faults(before, played, star, them, line(step) and line(step)[0][1])
        after, rings = before + played, [each["id"][-2:] for each in step.html.select(".ringed")]
        if kind in ("missed", "turned"):
            self.result(before + star, us)
        if kind in ("allowed", "turned"):
            self.result(after, them)
            at_once = [each for each in reference.legal(after) if reference.winner(after + each)]
            assert (said["how"] == "win at once", rings) == (bool(at_once), at_once[:1])
        elif kind == "expected":
            *earlier, last = [square for _, square in line(step)]
            won = [reference.won_boards(after + "".join(earlier) + end) for end in ("", last)]
            theirs = [{board for board, mark in each.items() if mark == them} for each in won]
            assert theirs[1] - theirs[0] == {NUMBERS[said["board"]]}
            assert (faults, rings, int(said["n"])) == ({}, [last], len(earlier) + 1)
        elif kind != "missed":
            first = next(iter(faults.items()), ("none", None))
            assert (kind, NUMBERS.get(said.get("board"))) == first, (before, played, star)
            assert len(rings) == (kind in ("sent", "left"))
            assert set(rings) <= winning_squares(after, them, faults.get(kind, ""))
        self.numbered_marks(after, step, most=21 if kind == "expected" else 4)
        self.seen[kind] += 1

    def numbered_marks(self, moves, step, most):
        assert len(line(step)) in (range(1, most + 1) if reference.legal(moves) else [0])
        for mark, square in line(step):
            assert (mark, square in reference.legal(moves)) == ("XO"[len(moves) // 2 % 2], True)
            moves += square

    def standing(self, number, message):
        proven = self.entries[number].get("data-proven")
        assert ("played the same" in message) == (self.cost(number) >= 5)
        if proven:
            was_so = self.entries[number - 1].get("data-proven") == proven != "OX"[number % 2]
            won = f"{proven} {'already had' if was_so else 'has'} a forced win"
            assert ("force a draw" if proven == "draw" else won) in message
        elif found := re.search(r"(.) is ahead, with (\d+)%", message):
            assert int(found[2]) == self.chance(number, found[1]) > 55
        else:
            assert ("about even" in message, abs(self.chance(number, "X") - 50) <= 5) == (
                True,
                True,
            )

    def counts(self):
        graded = Counter((each["data-grade"], n % 2) for n, each in self.entries.items())
        expected = [graded[grade, side] for grade in list(VERDICTS)[1:] for side in (1, 0)]
        assert self.page.texts("#counts tr:has(.sign) td") == list(map(str, expected))

    def deciding_move(self):
        deciding = [n for n, each in self.entries.items() if each.has_attr("data-deciding")]
        if not (winner := reference.winner(self.game)):
            assert deciding == []
            return
        since = max((n for n in self.entries if 100 - self.chance(n, winner) >= 45), default=1)
        own = [n for n in self.entries if n > since and "OX"[n % 2] != winner]
        starred = [n for n in own if self.entries[n].get("data-better")]
        in_time = [n for n in starred if 100 - self.chance(n - 1, winner) >= 30]
        if candidates := in_time or starred:
            assert deciding == [max(candidates, key=lambda n: (self.cost(n), n))]
        assert ["OX"[n % 2] != winner for n in deciding] == [True]


@pytest.mark.slow
@pytest.mark.soak
@pytest.mark.timeout(3600)
def test_every_grade_reason_figure_and_mark(visitor):
    rng, seen = Random(5), Counter()
    random_games = [reference.random_game(rng) for _ in range(soak.count(1, 60))]
    for game in [examples.BLUNDERS_BY_BOTH, examples.WIN_THROWN_AWAY, *random_games]:
        checker = Checker(reviewed(visitor, game), game)
        for number in list(checker.entries)[1:]:  # the list has no figure before the first move
            checker.move(number)
        checker.counts()
        checker.deciding_move()
        seen += checker.seen
    assert set(seen) >= {*REASONS, "solved"} - {"none"}, seen
