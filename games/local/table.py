"""What a visitor has of one variant. Each action returns a new value."""

from __future__ import annotations

import time
from dataclasses import dataclass, field, replace
from random import Random

from django.utils.translation import gettext as _

from games.board.variant import AnyVariant
from games.core.game import AnyGame
from games.local import mistakes
from games.local.mistakes import Mistake
from games.local.past_games import PastGame, fitting
from games.local.play import Play
from games.local.records import Record
from games.local.score import Score
from games.local.setup import Setup
from games.web.refusals import RefusalError


@dataclass(frozen=True)
class Table:
    """The game on the board enters the record only when it is replaced or sent to another device.

    Until then it is counted as it stands, so that undoing its end takes its result back.
    """

    play: Play = field(default_factory=Play)
    record: Record = field(default_factory=Record)
    hints: bool = False

    @classmethod
    def unused(cls, variant: AnyVariant) -> Table:
        return cls(Play(game=variant.empty_game), Record(variant=variant))

    @property
    def variant(self) -> AnyVariant:
        return self.record.variant

    @property
    def on_the_board(self) -> list[PastGame]:
        """The one game that the record lacks, if there is one."""
        return [self.play.as_past] if self.play.worth_keeping else []

    @property
    def score(self) -> Score:
        return self.record.score.adding(self.on_the_board)

    def past_games(self) -> list[PastGame]:
        """Newest first. A game that has just ended is among them."""
        ended = self.play.as_past if self.play.has_unrecorded_result else None
        return fitting(self.record.games(), ended, self.play.put_aside)

    def mistakes(self) -> list[Mistake]:
        games = self.on_the_board + self.record.games()
        made = [mistake for past in games for mistake in mistakes.made_in(past)]
        return mistakes.distinct([*made, *self.record.undone])

    def move(self, square: int, rng: Random) -> Table:
        return replace(self, play=self.play.move(square, rng))._helped_by_hints()

    def undo(self) -> Table:
        play = self.play.undo()
        made = mistakes.made_in(self.play.as_past)
        taken_back = [each for each in made if each.position == play.game]
        undone = mistakes.latest([*taken_back, *self.record.undone])
        return replace(self, play=play, record=replace(self.record, undone=undone))

    def with_hints(self, shown: bool) -> Table:
        table = replace(self, hints=shown)
        return table if self.play.game.board.outcome else table._helped_by_hints()

    def new_game(self, setup: Setup, rng: Random) -> Table:
        return self._playing(self.play.new_game(setup, rng))

    def play_from(self, position: AnyGame, setup: Setup, rng: Random) -> Table:
        return self._playing(self.play.practise(position, setup, rng))

    def resume(self, key: str) -> Table:
        """Bring back an unfinished game, which puts this one aside in turn."""
        games, past = self.record.games(), self.record.waiting(key)
        if past is None:
            raise RefusalError(_("That game is no longer waiting, so nothing was changed."))
        games.remove(past)
        rest = replace(
            self, play=replace(self.play, put_aside=""), record=self.record.listing(games)
        )
        return rest._playing(self.play.resume(past))._helped_by_hints()

    def with_final_result(self) -> Table:
        """A game that has ended enters the record and stays on the board."""
        if not self.play.has_unrecorded_result:
            return self
        record = self.record.adding(self.play.as_past, self.play.put_aside)
        return replace(self, play=replace(self.play, unrecorded=False), record=record)

    def without_history(self, rng: Random) -> Table:
        """The new score has a new device id, so it adds to what other devices still hold."""
        play = self.play.new_game(self.play.setup, rng)
        return replace(self, play=play, record=Record(cleared_at=time.time(), variant=self.variant))

    def _playing(self, play: Play) -> Table:
        """Every way of replacing a game comes through here, so none is lost."""
        record, put_aside = self.record, self.play.put_aside
        for past in self.on_the_board:
            record = record.adding(past, put_aside)
            before = record.waiting(put_aside) if past.practice else None
            if not before or before.practice:  # a real game stays on offer through any practice
                put_aside = past.key if past.result is None else ""
        return replace(self, play=replace(play, put_aside=put_aside), record=record)

    def _helped_by_hints(self) -> Table:
        return replace(self, play=replace(self.play, assisted=True)) if self.hints else self
