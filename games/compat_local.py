"""Release 1.0's session and scores, on top of today's. Only games/compat.py loads this."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import partial
from random import Random
from typing import TYPE_CHECKING, NamedTuple

from django.http import HttpRequest, QueryDict

from games.board import wording
from games.board.classic import CLASSIC
from games.compat_forms import posted_for
from games.core import notation
from games.core.board import Mark
from games.core.game import Game
from games.core.opponent import Difficulty
from games.history.screens import Count, score
from games.local import actions, old_cookies, past_games, records, session
from games.local.score import Score, Tally
from games.local.setup import Opponent, Setup
from games.local.table import Table
from games.local.visitor import Visitor

if TYPE_CHECKING:
    from games.online.models import Room

OPPONENTS = old_cookies.BY_LETTER
LETTERS = {opponent: letter for letter, opponent in OPPONENTS.items()}
KEPT_GAMES = CLASSIC.kept_games
ENTRY = old_cookies.SPELT_OUT


class PastGame(past_games.PastGame):
    @classmethod
    def of(cls, past: past_games.PastGame) -> PastGame:
        return cls(past.game, past.opponent, past.side, past.practice, int(past.played_at))

    def write(self) -> str:
        moves, practice = notation.write(self.game), "?" if self.practice else ""
        return f"{moves}{LETTERS[self.opponent]}{self.side}{practice}{int(self.played_at)}"

    def counted_in(self, tally: Tally) -> Tally:
        own = Score().adding([self]).tally(self.opponent)
        return Tally(*map(sum, zip(tally, own, strict=True)))


@dataclass(frozen=True)
class Record:
    entries: str = ""
    tallies: Mapping[str, Tally] = field(default_factory=dict)
    cleared_at: float = 0

    @classmethod
    def of(cls, record: records.Record) -> Record:
        entries = " ".join(PastGame.of(past).write() for past in record.games())
        tallies = {letter: record.score.tally(each) for letter, each in OPPONENTS.items()}
        return cls(entries, {k: v for k, v in tallies.items() if any(v)}, record.cleared_at)

    def tally(self, opponent: Opponent) -> Tally:
        return self.tallies.get(LETTERS[opponent], Tally())

    def games(self) -> list[PastGame]:
        return list(map(PastGame.of, old_cookies.read_games(self.entries)))

    def adding(self, past: PastGame) -> Record:
        entries = [past.write(), *self.entries.split()][:KEPT_GAMES]
        tally = past.counted_in(self.tally(past.opponent))
        return Record(
            " ".join(entries), {**self.tallies, LETTERS[past.opponent]: tally}, self.cleared_at
        )

    def over(self, record: records.Record) -> records.Record:
        """Today's record, with whatever a program has changed in this view of it."""
        shown = Record.of(record)
        if self.entries != shown.entries:
            known = {PastGame.of(past).write(): past for past in record.games()}
            listed = old_cookies.read_games(self.entries)
            record = record.listing(known.get(PastGame.of(past).write(), past) for past in listed)
        if self.tallies != shown.tallies:
            total = old_cookies.read_score(self.tallies)
            record = replace(record, score=Score(older=total))
        return replace(record, cleared_at=self.cleared_at)


@dataclass(frozen=True)
class LocalPlay:
    setup: Setup = field(default_factory=Setup)
    game: Game = field(default_factory=Game)
    revision: str = "first"
    played_at: int = 0
    practice: bool = False
    touched: bool = False
    hints: bool = False
    record: Record = field(default_factory=Record)
    # Carries all that release 1.0 did not know of.
    source: Visitor = field(default_factory=Visitor, compare=False, repr=False)

    @classmethod
    def of(cls, visitor: Visitor) -> LocalPlay:
        table = visitor.classic
        play = table.play
        return cls(
            play.game_setup,
            Game(play.game.squares),
            play.revision,
            int(play.played_at),
            play.practice,
            play.unrecorded,
            table.hints,
            Record.of(table.record),
            visitor,
        )

    @property
    def table(self) -> Table:
        was = self.source.classic.play
        play = replace(
            was,
            setup=was.setup if self.practice else self.setup,
            practice_setup=self.setup if self.practice else None,
            start=was.start if self.practice else 0,
            game=self.game,
            revision=self.revision,
            played_at=was.played_at if self.played_at == int(was.played_at) else self.played_at,
            # A game that was handed in, rather than played, counted all the same.
            unrecorded=self.touched or self.game != was.game,
        )
        record = self.record.over(self.source.classic.record)
        return Table(play, record, self.hints)

    def at(self, table: Table) -> LocalPlay:
        return self.of(self.source.with_table(table))

    @property
    def has_own_move(self) -> bool:
        return self.table.play.has_own_move

    def score(self, opponent: Opponent) -> Tally:
        return self.table.score.tally(opponent)

    def move(self, square: int, rng: Random) -> LocalPlay:
        return self.at(self.table.move(square, rng))

    def undo(self) -> LocalPlay:
        return self.at(self.table.undo())

    def new_game(self, setup: Setup, rng: Random) -> LocalPlay:
        return self.at(self.table.new_game(setup, rng))

    def play_from(self, position: Game, setup: Setup, rng: Random) -> LocalPlay:
        return self.at(self.table.play_from(position, setup, rng))

    def without_history(self, rng: Random) -> LocalPlay:
        return self.at(self.table.without_history(rng))


class Current(NamedTuple):
    mode: str
    difficulty: Difficulty
    side: str
    practice: bool

    @property
    def level(self) -> str:
        return str(wording.DIFFICULTIES[self.difficulty])

    @property
    def text(self) -> str:
        return wording.opponent(self.difficulty if self.mode == "computer" else None)


def tally(room: Room, mark: Mark | None) -> list[Count]:
    if mark is Mark.O:
        return score(room.o_wins, room.draws, room.x_wins, personal=True)
    return score(room.x_wins, room.draws, room.o_wins, personal=mark is not None)


def load(request: HttpRequest) -> LocalPlay:
    return LocalPlay.of(session.visitor_of(request))


def save(request: HttpRequest, play: LocalPlay) -> None:
    session.keep(request, play.source.with_table(play.table))


def _perform(action: actions.Action, play: LocalPlay, data: QueryDict) -> tuple[LocalPlay, str]:
    table, spoken = actions.perform(play.table, posted_for(action, data))
    return play.at(table), spoken


ACTIONS = {action.value: partial(_perform, action) for action in actions.Action}
