"""A position and what can follow it, as the explorer's template shows them."""

from __future__ import annotations

from typing import NamedTuple

from django.utils.translation import gettext as _

from games.board import wording
from games.board.pictures import Thumbnail
from games.core import notation, tree
from games.core.board import Board, Mark
from games.core.forced import clearest
from games.core.game import Game
from games.core.solver import best_moves

WHOLE_TREE = 3  # empty squares or fewer
WORKED = "9517364"  # O has two squares left: one loses, and one draws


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
        return f"{self.score:+}".replace("-", "−") if self.score else "0"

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


def explored(game: Game) -> dict[str, object]:
    board = game.board
    whole = len(board.legal_moves) <= WHOLE_TREE
    root = _node(game, best=False, depth=WHOLE_TREE if whole else 1)
    return {
        "root": root,
        "up": notation.write(game.truncate(game.length - 1)),
        "status": wording.status(board),
        "reason": _reason(board, root.option.signed_score),
        "whole_tree": whole and not board.outcome,
        "worked": None if game.squares else _node(notation.parse(WORKED), best=False, depth=2),
        "best_line": [] if whole else _best_line(game),
    }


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
    elif board.turn is Mark.O:
        wins = _("O picks the highest score, %(score)s: the fastest win.")
        sentence = (
            wins if score > 0 else _("O picks the highest score, %(score)s: the slowest loss.")
        )
    else:
        wins = _("X picks the lowest score, %(score)s: the fastest win.")
        sentence = (
            wins if score < 0 else _("X picks the lowest score, %(score)s: the slowest loss.")
        )
    return sentence % {"mark": board.turn, "score": signed}
