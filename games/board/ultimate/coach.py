"""What is said about a game of Ultimate. It is not solved, so this is only what the board shows."""

from itertools import islice

from django.utils.translation import gettext as _

from games.board import endings, wording
from games.board.endings import Summary
from games.board.names import NAMELESS, Names
from games.board.ultimate.grid import LargeThumbnail
from games.board.variant import Coach, Hints
from games.core.board import Mark
from games.core.opponent import Difficulty
from games.core.ultimate.board import UltimateGame
from games.core.ultimate.options import assess_checked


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

    def why_not(self, game: UltimateGame) -> str:
        only, *others = game.board.open_boards
        if others:
            return _("Choose an empty square in an open board.")
        return _("Choose an empty square in the %(board)s.") % {"board": wording.BOARDS[only]}

    def guidance(self, game: UltimateGame) -> str:
        first, *others = game.board.open_boards
        if not others:
            return _("Play in the %(board)s.") % {"board": wording.BOARDS[first]}
        if not game.squares:
            return _("Your square picks the next board.")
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
