"""Ultimate as a Variant. It is not solved, so its coach says only what the board shows."""

from itertools import islice, product
from typing import NamedTuple

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, pgettext_lazy

from games.board import drawing, explanations, wording
from games.board.explanations import EndingSummary
from games.board.variants.base import Coach, Grid, Hints, Variant
from games.board.wording import NAMELESS, Names, join_sentences
from games.core.board import Mark
from games.core.opponent import Difficulty
from games.core.ultimate import notation, opponent
from games.core.ultimate.board import NINE, SQUARES, UltimateBoard, UltimateGame
from games.core.ultimate.options import assess_checked
from games.core.ultimate.review import review
from games.core.ultimate.symmetry import shape
from games.web.refusals import CLOSED_BOARD, WRONG_BOARD

THIRDS = ((1, 2, 3), (4, 5, 6), (7, 8, 9))
# From a square's corner, on a canvas where it is 10 wide.
STROKES = {Mark.X: "m2.5 2.5l5 5m0-5l-5 5", Mark.O: "m5 2.2a2.8 2.8 0 1 0 .01 0"}


class BoardOverlay(NamedTuple):
    """How one of the nine small boards looks: won, drawn or open."""

    number: int
    winner: Mark | None
    is_closed: bool
    open_to: Mark | None  # the side that may now play in it
    wins: bool  # it is in the line that won the game
    is_faint: bool = False  # so that what is drawn on its squares can be read

    @property
    def styles(self) -> str:
        if self.is_faint:
            return f"faint {self.winner}"
        if self.winner:
            return f"won {self.winner} win" if self.wins else f"won {self.winner}"
        return "drawn" if self.is_closed else f"open {self.open_to}" if self.open_to else ""


class UltimateThumbnail(NamedTuple):
    """A small picture of the large board, on a canvas of 90 by 90."""

    board: UltimateBoard
    new: int | None = None  # a square to pick out
    framed: bool = False  # whether to show where the next move must go

    @property
    def is_ultimate(self) -> bool:
        return True

    @property
    def label(self) -> str:
        won = [f"{wording.BOARDS[each.number]}, {each.winner}" for each in self._won]
        return _("Won: %(boards)s") % {"boards": "; ".join(won)} if won else _("No board is won")

    @property
    def boards(self) -> list[tuple[BoardOverlay, int, int]]:
        """The small boards that are closed or framed, each with its x and y."""
        shown = (b for b in _overlays(self.board) if b.is_closed or (self.framed and b.open_to))
        return [(each, *_corner(10 * each.number + 1)) for each in shown]

    @property
    def marks(self) -> dict[Mark, str]:
        """One path for each side. A won board has its large mark instead, unless it is the news."""
        hidden = [each.number for each in self._won if each.number != self.new_board]
        paths = dict.fromkeys(Mark, "")
        for square in SQUARES:
            if (mark := self.board[square]) and square // 10 not in hidden:
                paths[mark] += "M{} {}".format(*_corner(square)) + STROKES[mark]
        return {mark: path for mark, path in paths.items() if path}

    @property
    def strikes(self) -> list[str]:
        return drawing.strikes(self.board)

    @property
    def arrow(self) -> str:
        """A path from the new mark to the board that it sends to, on a canvas of 300."""
        if not (self.framed and self.new and self.board.sent_to):
            return ""
        start, end = (
            complex(*_corner(n)) + 5 + 5j for n in (self.new, 10 * self.board.sent_to + 5)
        )
        clear = 7 * (end - start) / abs(end - start)
        return drawing.arrow_path((start + clear) / 0.3, end / 0.3)

    @property
    def new_board(self) -> int | None:
        return self.new and self.new // 10

    @property
    def new_corner(self) -> tuple[int, int] | None:
        return _corner(self.new) if self.new else None

    @property
    def _won(self) -> list[BoardOverlay]:
        return [each for each in _overlays(self.board) if each.winner]


class UltimateGrid(Grid[UltimateBoard]):
    rows = tuple(
        tuple(10 * board + place for board in boards for place in places)
        for boards, places in product(THIRDS, THIRDS)
    )
    lists_digits = True
    styles = ("games/ultimate/ultimate.css",)
    scripts = ("games/ultimate/ultimate.js",)
    rules = "board/ultimate_rules.html"

    def overlays(self, board: UltimateBoard, goes_on: bool) -> list[BoardOverlay]:
        return [each if goes_on else each._replace(open_to=None) for each in _overlays(board)]

    def thumbnail(
        self, board: UltimateBoard, new: int | None = None, is_live: bool = False
    ) -> UltimateThumbnail:
        return UltimateThumbnail(board, new, framed=is_live)

    def remark(self, board: UltimateBoard, square: int) -> str:
        winner = board.boards[square // 10 - 1].winner
        return _("board won by %(mark)s") % {"mark": winner} if winner else ""

    def open_boards(self, board: UltimateBoard) -> str:
        return "".join(map(str, board.open_boards))


def _overlays(board: UltimateBoard) -> list[BoardOverlay]:
    open_boards, winning = board.open_boards, drawing.winning_squares(board)
    return [
        BoardOverlay(
            number,
            small.winner,
            is_closed=not small.free,
            open_to=board.turn if number in open_boards else None,
            wins=number in winning,
        )
        for number, small in zip(NINE, board.boards, strict=True)
    ]


def _corner(square: int) -> tuple[int, int]:
    (left, top), (x, y) = map(drawing.corner, divmod(square, 10))
    return 3 * left + x, 3 * top + y


class UltimateCoach(Coach[UltimateGame]):
    def ending(
        self,
        game: UltimateGame,
        side: Mark | None,
        start: int = 0,
        level: Difficulty | None = None,
        names: Names = NAMELESS,
    ) -> EndingSummary:
        outcome = game.board.outcome
        if outcome and outcome.winner:
            return explanations.summarise_line(outcome.lines[0], outcome.winner, side, names)
        return EndingSummary(_("Nobody has three boards in a row."))

    def hints(self, game: UltimateGame) -> Hints:
        """The square that a review would star."""
        return Hints(starred=assess_checked(game.board).line[:1])

    def can_retry(self, game: UltimateGame, side: Mark | None, start: int) -> bool:
        outcome = game.board.outcome
        return bool(side and outcome and outcome.loser is side)

    def to_retry(self, game: UltimateGame, side: Mark | None, start: int) -> UltimateGame | None:
        """The position before the deciding move, or the start if no own move decided it."""
        if not self.can_retry(game, side, start):
            return None
        return game.truncate(max(start, (review(game, side).deciding or 0) - 1))

    def why_not(self, game: UltimateGame) -> str:
        return str(CLOSED_BOARD if len(game.board.open_boards) > 1 else WRONG_BOARD)

    def guidance(self, game: UltimateGame) -> str:
        first, *others = game.board.open_boards
        rule = _("Your square picks the next board.") if game.length < 2 else ""
        if not others:
            return join_sentences(
                _("Play in the %(board)s.") % {"board": wording.BOARDS[first]}, rule
            )
        if rule:
            return rule
        closed = wording.BOARDS[game.squares[-1] % 10]
        return _("Free choice: the %(board)s is closed.") % {"board": closed}

    def description(self, game: UltimateGame) -> str:
        return f"{UltimateThumbnail(game.board).label}."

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


ULTIMATE = Variant(
    name="ultimate",
    label=pgettext_lazy("a game", "Ultimate"),
    in_full=pgettext_lazy("play …", "Ultimate tic-tac-toe"),
    empty_game=UltimateGame(),
    squares=SQUARES,
    parse=notation.parse,
    shape=shape,
    how_written=gettext_lazy(
        "Such a link lists up to 81 moves, each as two digits from 1 to 9: "
        "the board, then the square. This one does not."
    ),
    levels=opponent.LEVELS,
    choose_move=opponent.choose_move,
    grid=UltimateGrid(),
    coach=UltimateCoach(),
    play_route="ultimate",
    review_route="ultimate_review",
    is_estimated=True,
    ranks_levels=True,
)
