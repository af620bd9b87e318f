"""The settings that a player chooses."""

from dataclasses import dataclass, replace
from enum import StrEnum

from games.core.board import Mark
from games.core.opponent import Difficulty

Opponent = Difficulty | None  # the computer at a level, or None for a person


class Mode(StrEnum):
    COMPUTER = "computer"
    LOCAL = "local"


@dataclass(frozen=True)
class Setup:
    """Difficulty and side matter only against the computer, but are remembered in either mode."""

    mode: Mode = Mode.COMPUTER
    difficulty: Difficulty = Difficulty.MEDIUM
    side: Mark = Mark.X

    @classmethod
    def from_json(cls, stored: dict[str, str]) -> "Setup":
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

    def against(self, opponent: Opponent, side: Mark) -> "Setup":
        if opponent is None:
            return replace(self, mode=Mode.LOCAL)
        return Setup(Mode.COMPUTER, opponent, side)
