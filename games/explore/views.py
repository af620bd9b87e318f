"""The explorer: minimax shown on any position, with the tree of what can follow it."""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple, TypedDict

from django.http import HttpResponse
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from django.views.decorators.http import require_safe

from games.board import wording
from games.board.drawing import Thumbnail
from games.board.links import game_url, get_game_or_404
from games.board.variants import CLASSIC
from games.core import notation, tree
from games.core.board import Board, Mark
from games.core.forced import clearest
from games.core.game import Game
from games.core.pruning import Search, alpha_beta, visited_by_minimax
from games.core.solver import best_moves
from games.web.http import HtmxRequest, query_string, render_page
from games.web.i18n import language_query
from games.web.links import canonical_redirect

HIDDEN, PRUNING = "scores=hidden", "pruning=1"


WHOLE_TREE = 3  # empty squares or fewer
WORKED = "9517364"  # O has two squares left: one loses, and one draws
WITH_A_CUT = "915478"
STARTERS = {
    "831574": gettext_lazy("X wins at once"),
    "834697": gettext_lazy("X has to block"),
    WITH_A_CUT: gettext_lazy("One branch is cut"),
}


@require_safe
def explore(request: HtmxRequest, moves: str = "") -> HttpResponse:
    game = get_game_or_404(moves, CLASSIC, "explore")
    if redirect := canonical_redirect(request, game_url("explore", game)):
        return redirect
    hidden, language = request.GET.get("scores", "").startswith("hidden"), language_query(request)
    shows_pruning = "pruning" in request.GET and not hidden  # pruning would give the scores away
    mode = HIDDEN if hidden else PRUNING if shows_pruning else ""
    context = {
        **tree_context(game, shows_pruning=shows_pruning),
        "hidden": hidden,
        "shows_pruning": shows_pruning,
        "query": query_string(language, mode),
        "pruning_query": query_string(language, PRUNING),
        "scores_switch": request.path + query_string(language, "" if hidden else HIDDEN),
        "pruning_switch": request.path + query_string(language, "" if shows_pruning else PRUNING),
    }
    return render_page(request, "explore/explore.html", context)


class Option(NamedTuple):
    """A position, and the move that led to it."""

    board: Board
    square: int | None
    best: bool = False

    @property
    def picture(self) -> Thumbnail:
        return Thumbnail(self.board, self.square)

    @property
    def place(self) -> object:
        return self.square and wording.PLACES[self.square]

    @property
    def score(self) -> int:
        return tree.score(self.board)

    @property
    def signed_score(self) -> str:
        return _signed(self.score)

    @property
    def endings(self) -> tree.Endings:
        return tree.endings(self.board)

    @property
    def games(self) -> int:
        return sum(self.endings)


class Node(NamedTuple):
    moves: str
    option: Option
    children: list[Node]
    is_cut: bool = False  # pruning never comes here
    bound: str = ""  # all that pruning learns of its score, if it cuts a move from here
    letter: str = ""  # by which that cut is explained
    why: str = ""

    def walk(self) -> Iterator[Node]:
        yield self
        for child in self.children:
            yield from child.walk()


class TreeContext(TypedDict):
    root: Node
    tree: Node  # the same, pruned if that is to be shown
    cuts: list[Node]
    visited: int  # positions, by plain minimax
    pruned: int  # and by alpha-beta
    starters: list[tuple[str, Thumbnail, object, bool]]
    up: str  # the moves of the position before
    status: str
    reason: str
    whole_tree: bool
    worked: Node | None  # the example on the first page
    best_line: list[Node]


def tree_context(game: Game, *, shows_pruning: bool = False) -> TreeContext:
    board = game.board
    whole = len(board.legal_moves) <= WHOLE_TREE
    root = _node(game, best=False, depth=WHOLE_TREE if whole else 1)
    drawn = _pruned(root, alpha_beta(board), iter("ABC")) if whole and shows_pruning else root
    return TreeContext(
        root=root,
        tree=drawn,
        cuts=[node for node in drawn.walk() if node.letter],
        visited=visited_by_minimax(board),
        pruned=alpha_beta(board).visited,
        starters=[] if game.squares else _starters(),
        up=notation.write(game.before_last_move()),
        status=wording.status(board),
        reason=_reason(board, root.option.signed_score),
        whole_tree=whole and not board.outcome,
        worked=None if game.squares else _node(notation.parse(WORKED), best=False, depth=2),
        best_line=[] if whole else _best_line(game),
    )


def _node(game: Game, *, best: bool, depth: int) -> Node:
    board = game.board
    squares = board.legal_moves if depth else ()
    chosen = best_moves(board) if squares else ()
    children = [_node(game.play(s), best=s in chosen, depth=depth - 1) for s in squares]
    return Node(
        notation.write(game),
        Option(board, game.squares[-1] if game.squares else None, best),
        children,
    )


def _pruned(node: Node, search: Search | None, letters: Iterator[str]) -> Node:
    """The tree as alpha-beta sees it. Only a move whose score it has worked out can be the best."""
    board, unmarked = node.option.board, node.option._replace(best=False)
    if search is None:
        children = [_pruned(child, None, letters) for child in node.children]
        return Node(node.moves, unmarked, children, is_cut=True)
    if len(search.tried) < len(node.children):
        assured, sign = (search.beta, "≥") if board.turn is Mark.O else (search.alpha, "≤")
        node = node._replace(
            option=unmarked,
            children=[c._replace(option=c.option._replace(best=False)) for c in node.children],
            bound=f"{sign} {_signed(search.score)}",
            letter=next(letters),
            why=_why_cut(board.turn, search.score, assured),
        )
    branches = zip(board.legal_moves, node.children, strict=True)
    return node._replace(children=[_pruned(c, search.tried.get(s), letters) for s, c in branches])


def _why_cut(mover: Mark, found: int, assured: int) -> str:
    sentence = _(
        "%(other)s is already sure of %(assured)s by an earlier move. Here %(mark)s has an answer "
        "that scores %(found)s, so this move cannot be better for %(other)s, whatever is left "
        "to try."
    )
    scores = {"found": _signed(found), "assured": _signed(assured)}
    return sentence % {"mark": mover, "other": mover.other, **scores}


def _starters() -> list[tuple[str, Thumbnail, object, bool]]:
    return [
        (moves, Thumbnail(notation.parse(moves).board), name, moves == WITH_A_CUT)
        for moves, name in STARTERS.items()
    ]


def _signed(score: int) -> str:
    return f"{score:+}".replace("-", "−") if score else "0"


def _best_line(game: Game) -> list[Node]:
    line = []
    while not game.board.outcome:
        game = game.play(clearest(game.board, best_moves(game.board)))
        line.append(_node(game, best=True, depth=0))
    return line


def _reason(board: Board, signed: str) -> str:
    score = tree.score(board)
    if board.outcome:
        sentence = _("The game is over, so its score is known: %(score)s.")
    elif len(board.legal_moves) == 1:
        sentence = _("%(mark)s has one move left, and it scores %(score)s.")
    elif len(best_moves(board)) == len(board.legal_moves):
        sentence = _("Every move scores %(score)s, so for %(mark)s one is as good as another.")
    elif score == 0:
        sentence = _("%(mark)s picks a move that scores 0, a draw, because every other move loses.")
    elif board.turn is Mark.O and score > 0:
        sentence = _("O picks the highest score, %(score)s: the fastest win.")
    elif board.turn is Mark.O:
        sentence = _("O picks the highest score, %(score)s: the slowest loss.")
    elif score < 0:
        sentence = _("X picks the lowest score, %(score)s: the fastest win.")
    else:
        sentence = _("X picks the lowest score, %(score)s: the slowest loss.")
    return sentence % {"mark": board.turn, "score": signed}
