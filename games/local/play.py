"""The game on the board, against the computer or a person. Each action returns a new value."""

from __future__ import annotations

import secrets
from dataclasses import dataclass, field, fields, replace
from datetime import datetime
from enum import StrEnum
from functools import cached_property
from random import Random
from typing import Any

from django.utils import timezone
from django.utils.translation import gettext as _

from games.board.variants import AnyVariant, Versus
from games.core.board import Mark
from games.core.game import AnyGame, Move
from games.core.opponent import Difficulty
from games.players.models import PastGame, Player, random_id
from games.web.refusals import GAME_OVER, RefusalError, play_or_refuse

Opponent = Difficulty | None  # the computer at a level, or None for a person


class Mode(StrEnum):
    COMPUTER = "computer"
    LOCAL = "local"


@dataclass(frozen=True)
class Setup:
    """The settings. Difficulty and side matter only against the computer, but are always kept."""

    mode: Mode = Mode.COMPUTER
    difficulty: Difficulty = Difficulty.MEDIUM
    side: Mark = Mark.X

    @classmethod
    def from_json(cls, stored: dict[str, str]) -> Setup:
        return cls(Mode(stored["mode"]), Difficulty(stored["difficulty"]), Mark(stored["side"]))

    @property
    def against_computer(self) -> bool:
        return self.mode is Mode.COMPUTER

    @property
    def opponent(self) -> Opponent:
        return self.difficulty if self.against_computer else None

    @property
    def human_marks(self) -> tuple[Mark, ...]:
        return (self.side,) if self.against_computer else (Mark.X, Mark.O)

    def against(self, opponent: Opponent, side: Mark) -> Setup:
        if opponent is None:
            return replace(self, mode=Mode.LOCAL)
        return Setup(Mode.COMPUTER, opponent, side)


@dataclass(frozen=True)
class Play:
    """What the session holds of one variant, under that variant's name."""

    variant: AnyVariant
    moves: tuple[int, ...] = ()  # the squares, in the order played
    setup: Setup = field(default_factory=Setup)  # the player's choice, for new games
    hints: bool = False
    practice_setup: Setup | None = None  # None unless this is practice
    start: int = 0  # how many moves a practice game began with
    retried: int | None = None  # in a retry, the square that was played the first time
    assisted: bool = False  # by hints or Undo
    key: str = field(default_factory=random_id)  # of its PastGame, whenever it has one
    played_at: datetime = field(default_factory=timezone.now)
    revision: str = "first"  # changes with the board, so that a page out of date can be told
    put_aside: str = ""  # the key of the game that Continue offers
    replaced: str = ""  # `put_aside` as it was at the start, in case Undo goes back there
    is_back: bool = False  # Continue has brought it back, and it has not changed since
    legacy_tag: int | None = None  # if imported from a cookie; see upgrade/merging.py

    @classmethod
    def from_json(cls, variant: AnyVariant, stored: dict[str, Any] | None) -> Play:
        if stored is None:
            return cls(variant)
        typed: dict[str, Any] = {
            "moves": tuple(stored["moves"]),
            "setup": Setup.from_json(stored["setup"]),
            "practice_setup": stored["practice_setup"]
            and Setup.from_json(stored["practice_setup"]),
            "played_at": datetime.fromisoformat(stored["played_at"]),
        }
        known = {each.name: stored[each.name] for each in fields(cls) if each.name in stored}
        return cls(variant, **known | typed)

    @classmethod
    def of(cls, player: Player, variant: AnyVariant) -> Play:
        """The player's game as it was last saved."""
        return cls.from_json(variant, player.session.get(variant.name))

    def as_json(self) -> dict[str, Any]:
        plain = {each.name: getattr(self, each.name) for each in fields(self)[1:]}  # less `variant`
        return plain | {
            "moves": list(self.moves),
            "setup": vars(self.setup),
            "practice_setup": self.practice_setup and vars(self.practice_setup),
            "played_at": self.played_at.isoformat(),
        }

    def as_past(self) -> PastGame:
        """This game as a row, unsaved and with no player yet."""
        return PastGame.of(
            self.game,
            self.versus,
            self.current_setup.human_marks[0],
            key=self.key,
            practice=self.practice,
            start=self.start,
            assisted=self.assisted,
            played_at=self.played_at,
            legacy_tag=self.legacy_tag,
        )

    @cached_property
    def game(self) -> AnyGame:
        game: AnyGame = self.variant.parse("".join(map(str, self.moves)))
        return game

    @property
    def practice(self) -> bool:
        return self.practice_setup is not None

    @property
    def current_setup(self) -> Setup:
        """The settings of the game on the board: those of practice, or else the player's own."""
        return self.practice_setup or self.setup

    @property
    def versus(self) -> Versus:
        return Versus.of(self.current_setup.opponent)

    @property
    def side(self) -> Mark | None:
        """The player's mark, or None if they have both."""
        return self.current_setup.side if self.current_setup.against_computer else None

    @property
    def move_retried(self) -> Move | None:
        """The move that this practice tries again, until another is made in its place."""
        if self.retried is None or self.has_own_move:
            return None
        return Move(self.start + 1, self.game.board.turn, self.retried)

    @property
    def has_own_move(self) -> bool:
        marks = self.current_setup.human_marks
        return any(move.mark in marks for move in self.game.moves[self.start :])

    @property
    def is_over(self) -> bool:
        return self.game.board.outcome is not None

    @property
    def is_running(self) -> bool:
        """Whether it is begun and not over, so that replacing it would put it aside."""
        return self.has_own_move and not self.is_over

    def move(self, square: int, rng: Random) -> Play:
        """The game after the player's move, and the computer's reply if one is due."""
        moves = play_or_refuse(self.game, square).squares
        # A move ends the offer of Continue, except in practice.
        on_offer = self.put_aside if self.practice else ""
        assisted = self.assisted or self.hints
        return replace(self, moves=moves, put_aside=on_offer, assisted=assisted)._with_reply(rng)

    def undo(self) -> Play:
        """Truncate the moves to just before the player's last."""
        if not self.has_own_move:
            raise RefusalError(_("You have no move to undo."))
        has_reply = self.game.board.turn is self.side
        moves = self.moves[: -2 if has_reply else -1]
        undone = replace(self, moves=moves, assisted=True)._changed()
        if not undone.has_own_move:
            undone = replace(undone, put_aside=self.put_aside or self.replaced)
        # After an ending it gets a new key, so that no copy of the old result is taken for this
        # game.
        return replace(undone, key=random_id(), legacy_tag=None) if self.is_over else undone

    def with_hints(self, shown: bool) -> Play:
        return replace(self, hints=shown, assisted=self.assisted or (shown and not self.is_over))

    def new_game(self, setup: Setup, rng: Random) -> Play:
        return Play(self.variant, (), setup, self.hints)._with_reply(rng)

    def practise(
        self, position: AnyGame, setup: Setup, rng: Random, earlier: AnyGame | None = None
    ) -> Play:
        """Begin an unscored game here, to try again the move that an `earlier` one made."""
        if position.board.outcome:
            raise RefusalError(GAME_OVER)
        is_own_turn = position.board.turn in setup.human_marks
        retried = _square_after(position, earlier) if earlier and is_own_turn else None
        play = Play(self.variant, position.squares, self.setup, self.hints)
        practice = replace(play, practice_setup=setup, start=position.length, retried=retried)
        return practice._with_reply(rng)

    def resume(self, past: PastGame) -> Play:
        """Bring an unfinished game back onto the board."""
        setup = self.setup.against(Versus(past.versus).difficulty, Mark(past.side))
        return Play(
            self.variant,
            past.game.squares,
            setup=self.setup if past.practice else setup,
            hints=self.hints,
            practice_setup=setup if past.practice else None,
            start=past.start,
            assisted=past.assisted or self.hints,
            key=past.key,
            legacy_tag=past.legacy_tag,
        )._changed(is_back=True)

    def _with_reply(self, rng: Random) -> Play:
        if self.is_over or self.game.board.turn in self.current_setup.human_marks:
            return self._changed()
        reply = self.variant.choose_move(self.game.board, self.current_setup.difficulty, rng)
        return replace(self, moves=(*self.moves, reply))._changed()

    def _changed(self, *, is_back: bool = False) -> Play:
        return replace(self, revision=new_revision(), played_at=timezone.now(), is_back=is_back)


def new_revision() -> str:
    return secrets.token_urlsafe(6)


def _square_after(position: AnyGame, game: AnyGame) -> int | None:
    """The square that `game` played in `position`, if it came there and went on."""
    if game.length > position.length and game.truncate(position.length) == position:
        return game.squares[position.length]
    return None
