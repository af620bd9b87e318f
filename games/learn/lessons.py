"""Which positions a lesson sets, in which order and rounds, and when it is done."""

from __future__ import annotations

import secrets
from collections.abc import Sequence
from enum import StrEnum
from functools import cache
from random import Random
from typing import NamedTuple

from games.core import notation
from games.core.game import Game
from games.core.kinds import Kind, kind_of, right_moves
from games.core.symmetry import SYMMETRIES, distinct_positions, shape, turned
from games.learn.progress import Progress, progress_in
from games.players.models import Player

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
    due: frozenset[int] = frozenset()  # mistakes that were made again after they were learnt

    @property
    def is_a_rule(self) -> bool:
        return self.name in (Kind.WIN, Kind.BLOCK)

    @property
    def total(self) -> int:
        return IN_A_ROW if self.is_a_rule else len(self.positions)

    def progress(self, player: Player) -> Progress:
        """Read the player's progress, and bring it up to date with their games."""
        progress = progress_in(player.session, self.name)
        # Clearing the history takes mistakes out of the lesson.
        missed = tuple(each for each in progress.missed if each[0] in self.numbers)
        progress = progress._replace(missed=missed)
        if made_again := progress.done & self.due:
            progress = progress._replace(done=progress.done - made_again, answered="")
        if made_again or (progress.was_finished and self._not_done(progress)):  # a new round
            return progress._replace(results=(), asked=(), repeats=False, was_finished=False)
        return progress

    def done(self, progress: Progress) -> int:
        return self.total - len(self._not_done(progress))

    def is_finished(self, progress: Progress) -> bool:
        return self.done(progress) == self.total

    def stage(self, progress: Progress) -> Stage:
        if progress.answered:
            return Stage.ANSWERED
        if len(progress.results) == ROUND or (self.is_finished(progress) and not progress.repeats):
            return Stage.END
        return Stage.QUESTION if progress.turn or self.name == MISTAKES else Stage.RULE

    def shown(self, progress: Progress) -> Game:
        """The open position, with its answer if that has been given."""
        answered = progress.answered
        return notation.parse(answered) if answered else self.question(progress).game

    def results(self, progress: Progress) -> tuple[bool, ...]:
        """Of this round so far."""
        if not progress.answered:
            return progress.results
        game = self.shown(progress)
        asked = game.truncate(game.length - 1).board
        return (*progress.results, game.squares[-1] in right_moves(asked))

    def question(self, progress: Progress) -> Question:
        """The one that is open. It follows from the progress alone, so asking changes nothing."""
        rng = Random(f"{progress.seed} {self.name} {progress.turn}")
        number = self._next_position(progress, rng)
        game = self.positions[self.numbers.index(number)]
        # A mistake is easier to recognise the way it was made.
        return Question(
            number, game if self.name == MISTAKES else turned(game, rng.choice(SYMMETRIES))
        )

    def answer(self, progress: Progress, square: int) -> Progress:
        """Only a turn's first answer comes here. Raises IllegalMoveError."""
        number, game = self.question(progress)
        done, missed = progress.done, tuple(each for each in progress.missed if each[0] != number)
        if square in right_moves(game.board):
            done |= {min(len(done), IN_A_ROW - 1) if self.is_a_rule else number}
        else:
            missed += ((number, progress.turn + COMES_BACK_AFTER),)
            if self.is_a_rule and len(done) < IN_A_ROW:
                done = frozenset()
        answered = notation.write(game.play(square))
        asked = (*progress.asked, number)
        return progress._replace(done=done, missed=missed, answered=answered, asked=asked)

    def go_on(self, progress: Progress) -> Progress:
        """From an answer to what follows it, or from a page without a question into a round."""
        finished = self.is_finished(progress)
        if progress.answered:
            progress = progress._replace(answered="", results=self.results(progress))
        else:
            progress = progress._replace(results=(), asked=(), repeats=finished)
        seed = progress.seed or 1 + secrets.randbelow(9999)  # only now, as looking stores nothing
        return progress._replace(seed=seed, turn=progress.turn + 1, was_finished=finished)

    def _next_position(self, progress: Progress, rng: Random) -> int:
        """Pick among those that this round has asked least often, a missed one first."""
        missed, not_done = dict(progress.missed), self._not_done(progress)
        at_random = self.is_a_rule or not not_done
        candidates = self.numbers if at_random else [*not_done, *missed]
        fewest = min(map(progress.asked.count, candidates))
        waiting = [number for number in candidates if progress.asked.count(number) == fewest]
        to_repeat = [number for number in missed if number in waiting]
        if due := [number for number in to_repeat if missed[number] <= progress.turn]:
            return due[0]
        choices = [number for number in waiting if number not in missed] or to_repeat
        return rng.choice(choices) if at_random else choices[0]

    def _not_done(self, progress: Progress) -> list[int]:
        return [number for number in self.numbers[: self.total] if number not in progress.done]


@cache
def lesson_of(kind: Kind) -> Lesson:
    positions = tuple(game for game in _tricky_positions() if kind_of(game.board) is kind)
    return Lesson(kind.value, positions, range(len(positions)))


def own_mistakes(player: Player) -> Lesson:
    rows = list(player.mistakes.values_list("moves", "is_due"))
    positions = tuple(notation.parse(moves) for moves, _ in rows)
    numbers = list(map(mistake_number, positions))
    due = frozenset(number for number, (_, is_due) in zip(numbers, rows, strict=True) if is_due)
    return Lesson(MISTAKES, positions, numbers, due)


def mistake_number(position: Game) -> int:
    """What progress remembers a position by, in whichever game it came up."""
    return _numbers()[shape(position.board)]


@cache
def _tricky_positions() -> tuple[Game, ...]:
    """Every position that has a wrong square. Saved progress relies on this order."""
    of_a_kind = (game for game in distinct_positions() if kind_of(game.board))
    return tuple(game for game in of_a_kind if right_moves(game.board) != game.board.legal_moves)


@cache
def _numbers() -> dict[str, int]:
    return {shape(game.board): place for place, game in enumerate(_tricky_positions())}
