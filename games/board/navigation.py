"""The links that step through a game, as board/navigation.html shows them."""

from typing import NamedTuple

from games.board.cached_parts import Step
from games.board.variants import variant_of
from games.core import notation
from games.core.game import AnyGame


class Navigation(NamedTuple):
    game: AnyGame
    current: int | None  # how many moves are shown, or None if nobody has stepped
    query: str = ""  # what every link must keep, with an "&" at its end
    game_can_change: bool = False  # so that each link names the moves that it means

    @property
    def steps(self) -> list[Step]:
        in_digits = variant_of(self.game).grid.lists_digits
        return [
            Step(
                move,
                current=move.number == self.current,
                query=self._query(move.number),
                in_digits=in_digits,
            )
            for move in self.game.moves
        ]

    @property
    def is_at_start(self) -> bool:
        return self.current == 0

    @property
    def is_at_end(self) -> bool:
        return self.current in (None, self.game.length)

    @property
    def previous_url(self) -> str:
        return self._url(max((self.current or 0) - 1, 0))

    @property
    def next_url(self) -> str:
        return self._url(min((self.current or 0) + 1, self.game.length))

    def _url(self, step: int) -> str:
        return f"?{self._query(self.game.length)}step={step}"

    def _query(self, step: int) -> str:
        moves = f"moves={notation.write(self.game, step)}&" if self.game_can_change else ""
        return self.query + moves
