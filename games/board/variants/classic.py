"""The classic game as a Variant. It is solved, so its coach knows everything."""

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, pgettext_lazy

from games.board import explanations
from games.board.drawing import Thumbnail
from games.board.explanations import EndingSummary
from games.board.variants.base import Coach, Grid, Hints, Variant
from games.board.wording import NAMELESS, Names
from games.core import facts, kinds, notation, opponent
from games.core.board import SQUARES, Board, Mark, Outcome
from games.core.game import Game
from games.core.opponent import Difficulty
from games.core.solver import move_value
from games.core.symmetry import shape


class ClassicGrid(Grid[Board]):
    rows = ((1, 2, 3), (4, 5, 6), (7, 8, 9))

    def thumbnail(self, board: Board, new: int | None = None, is_live: bool = False) -> Thumbnail:
        return Thumbnail(board, new)


class ClassicCoach(Coach[Game]):
    def ending(
        self,
        game: Game,
        side: Mark | None,
        start: int = 0,
        level: Difficulty | None = None,
        names: Names = NAMELESS,
    ) -> EndingSummary:
        if level is Difficulty.HARD and not start and game.board.outcome == Outcome(winner=None):
            return EndingSummary(_("Nobody can get more against Hard."))
        return explanations.summarise_ending(game, side, start, names)

    def hints(self, game: Game) -> Hints:
        return Hints({square: move_value(game.board, square) for square in game.board.legal_moves})

    def to_retry(self, game: Game, side: Mark | None, start: int) -> Game | None:
        fact = game.board.outcome and facts.of_ending(game, side, start)
        return facts.to_retry(game) if isinstance(fact, facts.Loss) else None

    def choices(self, game: Game, side: Mark) -> tuple[kinds.Choice, ...]:
        return kinds.choices(game, side)


CLASSIC = Variant(
    name="classic",
    label=pgettext_lazy("a game", "Classic"),
    in_full=pgettext_lazy("play …", "classic tic-tac-toe"),
    empty_game=Game(),
    squares=SQUARES,
    parse=notation.parse,
    shape=shape,
    how_written=gettext_lazy(
        "Such a link lists the squares played, as digits from 1 to 9. This one does not."
    ),
    levels=(Difficulty.BEGINNER, Difficulty.EASY, Difficulty.MEDIUM, Difficulty.HARD),
    choose_move=opponent.choose_move,
    grid=ClassicGrid(),
    coach=ClassicCoach(),
    play_route="play",
    review_route="review",
)
