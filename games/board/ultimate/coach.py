"""What is said about a game of Ultimate. It is not solved, so this is only what the board shows."""

from itertools import islice

from django.utils.translation import gettext as _

from games.board import endings, wording
from games.board.commentary import joined
from games.board.endings import Summary
from games.board.names import NAMELESS, Names
from games.board.ultimate.grid import LargeThumbnail
from games.board.variant import Coach, Hints
from games.core.board import Mark
from games.core.opponent import Difficulty
from games.core.ultimate.board import UltimateGame
from games.core.ultimate.options import assess_checked
from games.core.ultimate.review import review
from games.web.refusals import CLOSED_BOARD, WRONG_BOARD


class Guide(Coach[UltimateGame]):
    def ending(
        self,
        game: UltimateGame,
        side: Mark | None,
        start: int = 0,
        level: Difficulty | None = None,
        names: Names = NAMELESS,
    ) -> Summary:
        outcome = game.board.outcome
        if outcome and outcome.winner:
            return endings.by_line(outcome.lines[0], outcome.winner, side, names)
        return Summary(_("Nobody has three boards in a row."))

    def hints(self, game: UltimateGame) -> Hints:
        """The square that a review would star."""
        return Hints(starred=assess_checked(game.board).line[:1])

    def can_retry(self, game: UltimateGame, side: Mark | None, start: int) -> bool:
        outcome = game.board.outcome
        return bool(side and outcome and outcome.loser is side)

    def to_retry(self, game: UltimateGame, side: Mark | None, start: int) -> UltimateGame | None:
        """Where no move of the player's own decided it, they begin again."""
        if not self.can_retry(game, side, start):
            return None
        return game.truncate(max(start, (review(game, side).deciding or 0) - 1))

    def why_not(self, game: UltimateGame) -> str:
        return str(CLOSED_BOARD if len(game.board.open_boards) > 1 else WRONG_BOARD)

    def guidance(self, game: UltimateGame) -> str:
        first, *others = game.board.open_boards
        rule = _("Your square picks the next board.") if game.length < 2 else ""
        if not others:
            return joined(_("Play in the %(board)s.") % {"board": wording.BOARDS[first]}, rule)
        if rule:
            return rule
        closed = wording.BOARDS[game.squares[-1] % 10]
        return _("Free choice: the %(board)s is closed.") % {"board": closed}

    def description(self, game: UltimateGame) -> str:
        return f"{LargeThumbnail(game.board).label}."

    def announcement(self, game: UltimateGame, since: int, names: Names = NAMELESS) -> str:
        said = []
        for move, after in zip(
            game.moves[since:], islice(game.boards(), since + 1, None), strict=True
        ):
            said.append(wording.announcement([move], names))
            if after.boards[move.square // 10 - 1].winner:
                won = {"mark": names.who(move.mark), "board": wording.BOARDS[move.square // 10]}
                said.append(_("%(mark)s wins the %(board)s.") % won)
        return " ".join(said)
