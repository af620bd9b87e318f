"""What a player's games have left behind."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass, field, replace

from games.board.classic import CLASSIC
from games.board.variant import AnyVariant
from games.local import past_games
from games.local.mistakes import Mistake
from games.local.past_games import PastGame
from games.local.score import Score


@dataclass(frozen=True)
class Record:
    packed_games: str = ""  # every move carries them, and only a few pages read them
    score: Score = field(default_factory=Score)
    undone: tuple[Mistake, ...] = ()  # taken back, and so in no listed game
    cleared_at: float = 0  # online games that ended earlier are hidden
    variant: AnyVariant = CLASSIC

    def games(self) -> list[PastGame]:
        """Newest first."""
        try:
            return past_games.unpack(self.packed_games, self.variant)
        except (ArithmeticError, LookupError, TypeError, ValueError):
            return []  # reading the session did not look inside, and the rest of it is sound

    def waiting(self, key: str) -> PastGame | None:
        """The unfinished game of that name."""
        return next(
            (past for past in self.games() if past.key == key and past.result is None), None
        )

    def listing(self, games: Iterable[PastGame]) -> Record:
        return replace(self, packed_games=past_games.pack(games))

    def adding(self, past: PastGame, on_offer: str = "") -> Record:
        listed = self.listing(past_games.fitting(self.games(), past, on_offer))
        return replace(listed, score=self.score.adding([past]))
