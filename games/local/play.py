"""Play on one device, against the computer or a person. Each action returns a new value."""

from __future__ import annotations

import secrets
from dataclasses import dataclass, field, replace
from random import Random

from django.utils.translation import gettext as _

from games.core.game import Game
from games.core.opponent import choose_move
from games.local.setup import Setup
from games.refusals import RefusalError, game_over, play_or_refuse


@dataclass(frozen=True)
class LocalPlay:
    setup: Setup = field(default_factory=Setup)
    game: Game = field(default_factory=Game)
    # Random, not counted: two tabs that post at once must not both arrive at the same revision.
    revision: str = "first"

    @property
    def can_undo(self) -> bool:
        return any(self.game.has_move_by(mark) for mark in self.setup.human_marks)

    def move(self, square: int, rng: Random) -> LocalPlay:
        """The player's move, and the computer's reply if one is due."""
        return self._showing(play_or_refuse(self.game, square))._with_reply(rng)

    def undo(self) -> LocalPlay:
        if not self.can_undo:
            raise RefusalError(_("You have no move to undo."))
        if self.setup.against_computer:
            return self._showing(self.game.before_last_move_by(self.setup.side))
        return self._showing(self.game.truncate(self.game.length - 1))

    def new_game(self, setup: Setup, rng: Random) -> LocalPlay:
        return self._start(setup, Game(), rng)

    def play_from(self, position: Game, setup: Setup, rng: Random) -> LocalPlay:
        if position.board.outcome:
            raise game_over()
        return self._start(setup, position, rng)

    def _start(self, setup: Setup, position: Game, rng: Random) -> LocalPlay:
        return replace(self, setup=setup)._showing(position)._with_reply(rng)

    def _showing(self, game: Game) -> LocalPlay:
        return replace(self, game=game, revision=secrets.token_urlsafe(6))

    def _with_reply(self, rng: Random) -> LocalPlay:
        board = self.game.board
        if board.outcome or board.turn in self.setup.human_marks:
            return self
        return replace(self, game=self.game.play(choose_move(board, self.setup.difficulty, rng)))
