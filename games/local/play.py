"""The game on the board, against the computer or a person. Each action returns a new value."""

from __future__ import annotations

import secrets
import time
from dataclasses import dataclass, field, replace
from random import Random

from django.utils.translation import gettext as _

from games.board.variant import AnyVariant
from games.board.variants import variant_of
from games.core.board import Mark
from games.core.game import AnyGame, Game
from games.local.past_games import PastGame
from games.local.setup import Setup
from games.web.refusals import RefusalError, game_over, play_or_refuse


def _new_tag() -> int:
    return secrets.randbits(24)


@dataclass(frozen=True)
class Play:
    setup: Setup = field(default_factory=Setup)  # the player's own, which practice leaves alone
    game: AnyGame = field(default_factory=Game)
    practice_setup: Setup | None = None  # None unless this is practice
    start: int = 0  # how many moves a practice game began with
    unrecorded: bool = False  # the player has made moves here that the record does not hold
    assisted: bool = False  # by hints or Undo
    tag: int = field(default_factory=_new_tag)
    played_at: float = 0
    # Random, not counted: two tabs that post at once must not both arrive at the same revision.
    revision: str = "first"
    put_aside: str = ""  # the key of the game that this one replaced, while it is on offer
    is_back: bool = False  # Continue has brought it back, and it has not changed since

    @property
    def variant(self) -> AnyVariant:
        return variant_of(self.game)

    @property
    def practice(self) -> bool:
        return self.practice_setup is not None

    @property
    def game_setup(self) -> Setup:
        return self.practice_setup or self.setup

    @property
    def side(self) -> Mark | None:
        """The player's, or None if they have both."""
        return self.game_setup.side if self.game_setup.against_computer else None

    @property
    def to_retry(self) -> AnyGame | None:
        return self.variant.coach.to_retry(self.game, self.side, self.start)

    @property
    def has_own_move(self) -> bool:
        marks = self.game_setup.human_marks
        return any(move.mark in marks for move in self.game.moves[self.start :])

    @property
    def worth_keeping(self) -> bool:
        return self.unrecorded and self.has_own_move

    @property
    def has_unrecorded_result(self) -> bool:
        return self.worth_keeping and self.game.board.outcome is not None

    @property
    def as_past(self) -> PastGame:
        """This game, as it would be listed."""
        return PastGame(
            self.game,
            self.game_setup.opponent,
            self.game_setup.human_marks[0],
            self.practice,
            self.played_at,
            self.start,
            self.assisted,
            self.tag,
        )

    def move(self, square: int, rng: Random) -> Play:
        """The player's move, and the computer's reply if one is due."""
        game = play_or_refuse(self.game, square)
        on_offer = self.put_aside if self.practice else ""  # practice is only a detour
        return replace(self, game=game, unrecorded=True, put_aside=on_offer)._with_reply(rng)

    def undo(self) -> Play:
        if not self.has_own_move:
            raise RefusalError(_("You have no move to undo."))
        setup = self.game_setup
        mark = setup.side if setup.against_computer else self.game.board.turn.other
        undone = replace(self, game=self.game.before_last_move_by(mark), assisted=True)._changed()
        if self.game.board.outcome and not self.unrecorded:  # its result is final
            return replace(undone, practice_setup=setup, tag=_new_tag())
        return undone

    def new_game(self, setup: Setup, rng: Random) -> Play:
        return Play(setup, self.variant.empty_game)._with_reply(rng)

    def practise(self, position: AnyGame, setup: Setup, rng: Random) -> Play:
        if position.board.outcome:
            raise game_over()
        return Play(self.setup, position, setup, start=position.length)._with_reply(rng)

    def resume(self, past: PastGame) -> Play:
        setup = self.setup.against(past.opponent, past.side)
        return Play(
            setup=self.setup if past.practice else setup,
            game=past.game,
            practice_setup=setup if past.practice else None,
            start=past.start,
            unrecorded=True,
            assisted=past.assisted,
            tag=past.tag,
        )._changed(is_back=True)

    def _with_reply(self, rng: Random) -> Play:
        game, setup = self.game, self.game_setup
        if not game.board.outcome and game.board.turn not in setup.human_marks:
            game = game.play(self.variant.choose_move(game, setup.difficulty, rng))
        return replace(self, game=game)._changed()

    def _changed(self, *, is_back: bool = False) -> Play:
        revision, now = secrets.token_urlsafe(6), round(time.time(), 2)
        return replace(self, revision=revision, played_at=now, is_back=is_back)
