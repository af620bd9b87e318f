"""The games that the history lists: those of the session and those of the player's rooms."""

from functools import partial
from typing import NamedTuple

from django.db.models import TextChoices
from django.http import HttpRequest
from django.utils.translation import pgettext_lazy

from games.board.names import NAMELESS, Names
from games.board.variant import AnyVariant
from games.board.variants import variant_of
from games.board.viewpoint import Versus
from games.core.board import Mark
from games.core.game import AnyGame
from games.core.kinds import Choice
from games.core.solver import Result, result_for
from games.local.past_games import PastGame
from games.local.visitor import Visitor
from games.online import seat_cookie
from games.online.aside import PATIENTLY, ask_aside
from games.online.models import FinishedGame


class Ending(TextChoices):
    WON = "won", pgettext_lazy("games that were", "Won")
    DRAWN = "drawn", pgettext_lazy("games that were", "Drawn")
    LOST = "lost", pgettext_lazy("games that were", "Lost")
    UNFINISHED = "unfinished", pgettext_lazy("games that were", "Unfinished")


ENDINGS = {Result.WIN: Ending.WON, Result.DRAW: Ending.DRAWN, Result.LOSS: Ending.LOST}


class Listed(NamedTuple):
    played_at: float
    game: AnyGame
    versus: Versus
    side: Mark  # X between two players
    result: Result | None
    resigned: Mark | None = None
    past: PastGame | None = None  # unless it was played online
    names: Names = NAMELESS

    @property
    def variant(self) -> AnyVariant:
        return variant_of(self.game)

    @property
    def choices(self) -> tuple[Choice, ...] | None:
        return self.variant.coach.choices(self.game, self.side)

    @property
    def ending(self) -> Ending:
        return Ending.UNFINISHED if self.result is None else ENDINGS[self.result]

    @property
    def own_side(self) -> Mark | None:
        return None if self.versus is Versus.LOCAL else self.side

    @property
    def friend(self) -> str:
        return self.names.of(self.side.other)

    @property
    def own_ending(self) -> Ending | None:
        """None for a game that one of two players at this device won: it is not the visitor's."""
        is_decided = self.result in (Result.WIN, Result.LOSS)
        return None if is_decided and self.own_side is None else self.ending

    @property
    def practice(self) -> bool:
        return bool(self.past and self.past.practice)

    @property
    def shows_skill(self) -> bool:
        """The page calls such a game rated."""
        helped = self.past and (self.past.practice or self.past.assisted)
        if helped or self.result is None or self.own_side is None:
            return False
        return bool(self.choices)  # a resignation can come before any


def all_games(request: HttpRequest, visitor: Visitor) -> tuple[list[Listed], bool]:
    """Newest first, and whether the online ones could be read."""
    online = ask_aside(request, partial(_finished_games, after=visitor.cleared_at), PATIENTLY)
    seat = seat_cookie.seat_of(request)
    local = [past for table in visitor.tables.values() for past in table.past_games()]
    games = [*map(_local_game, local), *(_online_game(each, seat) for each in online or [])]
    return sorted(games, key=lambda game: -game.played_at), online is not None


def _local_game(past: PastGame) -> Listed:
    return Listed(
        past.played_at, past.game, Versus.of(past.opponent), past.side, past.result, None, past
    )


def _finished_games(seat: str, after: float) -> list[FinishedGame]:
    return list(FinishedGame.objects.of_seat(seat, after))


def _online_game(finished: FinishedGame, seat: str) -> Listed:
    side, outcome = finished.mark_of(seat) or Mark.X, finished.outcome
    return Listed(
        finished.finished_at.timestamp(),
        finished.game,
        Versus.ONLINE,
        side,
        result_for(side, outcome) if outcome else None,
        Mark(finished.resigned) if finished.resigned else None,
        names=finished.names,
    )
