"""Which positions a lesson sets, in which order and rounds, and when it is done."""

from __future__ import annotations

from collections.abc import Sequence
from enum import StrEnum
from functools import cache
from random import Random
from typing import NamedTuple

from games.core import notation
from games.core.game import Game
from games.core.kinds import Kind, kind_of, right_moves
from games.core.symmetry import SYMMETRIES, turned
from games.local import mistakes
from games.local.progress import Progress, Standing
from games.local.visitor import Visitor

MISTAKES = "mistakes"
IN_A_ROW = 5  # right answers finish Win and Block, which are rules rather than positions
COMES_BACK_AFTER = 3  # turns
ROUND = 5  # positions, unless the lesson is finished sooner


class Stage(StrEnum):
    RULE = "rule"
    QUESTION = "question"
    ANSWERED = "answered"
    END = "end"  # of a round


class Question(NamedTuple):
    number: int
    game: Game


class Lesson(NamedTuple):
    name: str
    positions: tuple[Game, ...]
    numbers: Sequence[int]  # what progress remembers each of them by

    @property
    def is_a_rule(self) -> bool:
        return self.name in (Kind.WIN, Kind.BLOCK)

    @property
    def total(self) -> int:
        return IN_A_ROW if self.is_a_rule else len(self.positions)

    def standing(self, progress: Progress) -> Standing:
        standing = progress.of(self.name)
        # A mistake leaves the lesson with the last game that it was made in.
        missed = tuple(each for each in standing.missed if each[0] in self.numbers)
        if standing.was_finished and self._not_done(standing):  # new mistakes begin a new round
            standing = standing._replace(results=(), repeats=False, was_finished=False)
        return standing._replace(missed=missed)

    def done(self, progress: Progress) -> int:
        return self.total - len(self._not_done(self.standing(progress)))

    def is_finished(self, progress: Progress) -> bool:
        return self.done(progress) == self.total

    def stage(self, progress: Progress) -> Stage:
        standing = self.standing(progress)
        if standing.answered:
            return Stage.ANSWERED
        if len(standing.results) == ROUND or (self.is_finished(progress) and not standing.repeats):
            return Stage.END
        return Stage.QUESTION if standing.turn or self.name == MISTAKES else Stage.RULE

    def shown(self, progress: Progress) -> Game:
        """The open position, with its answer if that has been given."""
        answered = self.standing(progress).answered
        return notation.parse(answered) if answered else self.question(progress).game

    def results(self, progress: Progress) -> tuple[bool, ...]:
        """Of this round so far."""
        standing = self.standing(progress)
        if not standing.answered:
            return standing.results
        game = self.shown(progress)
        asked = game.truncate(game.length - 1).board
        return (*standing.results, game.squares[-1] in right_moves(asked))

    def question(self, progress: Progress) -> Question:
        """The one that is open. It follows from the progress alone, so asking changes nothing."""
        standing = self.standing(progress)
        rng = Random(f"{progress.seed} {self.name} {standing.turn}")
        number = self._next_position(standing, rng)
        game = self.positions[self.numbers.index(number)]
        # A mistake is easier to recognise the way it was made.
        return Question(
            number, game if self.name == MISTAKES else turned(game, rng.choice(SYMMETRIES))
        )

    def answer(self, progress: Progress, square: int) -> Progress:
        """Only a turn's first answer comes here. Raises IllegalMoveError."""
        standing, (number, game) = self.standing(progress), self.question(progress)
        done, missed = standing.done, tuple(each for each in standing.missed if each[0] != number)
        if square in right_moves(game.board):
            done |= 1 << (min(done.bit_count(), IN_A_ROW - 1) if self.is_a_rule else number)
        else:
            missed += ((number, standing.turn + COMES_BACK_AFTER),)
            if self.is_a_rule and done.bit_count() < IN_A_ROW:
                done = 0
        answered = notation.write(game.play(square))
        return progress.updated(
            self.name, standing._replace(done=done, missed=missed, answered=answered)
        )

    def go_on(self, progress: Progress) -> Progress:
        """From an answer to what follows it, or from a page without a question into a round."""
        standing, finished = self.standing(progress), self.is_finished(progress)
        if standing.answered:
            standing = standing._replace(answered="", results=self.results(progress))
        else:
            standing = standing._replace(results=(), repeats=finished)
        return progress.updated(
            self.name, standing._replace(turn=standing.turn + 1, was_finished=finished)
        )

    def _next_position(self, standing: Standing, rng: Random) -> int:
        missed = dict(standing.missed)
        if due := [number for number, turn in missed.items() if turn <= standing.turn]:
            return due[0]
        not_done = self._not_done(standing)
        if self.is_a_rule or not not_done:
            return rng.choice([n for n in self.numbers if n not in missed] or self.numbers)
        return [*(number for number in not_done if number not in missed), *missed][0]

    def _not_done(self, standing: Standing) -> list[int]:
        return [n for n in self.numbers[: self.total] if not standing.done >> n & 1]


@cache
def lesson_of(kind: Kind) -> Lesson:
    positions = tuple(game for game in mistakes.possible() if kind_of(game.board) is kind)
    return Lesson(kind.value, positions, range(len(positions)))


def own_mistakes(visitor: Visitor) -> Lesson:
    positions = tuple(each.position for each in visitor.classic.mistakes())
    return Lesson(MISTAKES, positions, list(map(mistakes.number, positions)))
