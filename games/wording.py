"""The core's values as whole, translated sentences."""

from collections.abc import Iterable

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from games.core.board import SQUARES, Board, Mark
from games.core.game import Game, Move
from games.core.opponent import Difficulty

PLACES = {
    1: gettext_lazy("top left"),
    2: gettext_lazy("top centre"),
    3: gettext_lazy("top right"),
    4: gettext_lazy("middle left"),
    5: gettext_lazy("centre"),
    6: gettext_lazy("middle right"),
    7: gettext_lazy("bottom left"),
    8: gettext_lazy("bottom centre"),
    9: gettext_lazy("bottom right"),
}

DIFFICULTIES = {
    Difficulty.EASY: gettext_lazy("Easy"),
    Difficulty.MEDIUM: gettext_lazy("Medium"),
    Difficulty.HARD: gettext_lazy("Hard"),
}


def status(board: Board) -> str:
    if board.outcome is None:
        return _("Next player: %(mark)s") % {"mark": board.turn}
    return ending(board.outcome.winner)


def ending(winner: Mark | None) -> str:
    return _("Winner: %(mark)s") % {"mark": winner} if winner else _("It's a draw!")


def progress(step: int, game: Game) -> str:
    if step == 0:
        return _("Before the first move")
    return _("Move %(number)d of %(total)d") % {"number": step, "total": game.length}


def square(number: int, mark: Mark | None) -> str:
    if mark:
        return _("%(place)s, %(mark)s") % {"place": PLACES[number], "mark": mark}
    return _("%(place)s, empty") % {"place": PLACES[number]}


def position(board: Board) -> str:
    """A board in words, for those who cannot see its picture."""
    taken = [square(number, board[number]) for number in SQUARES if board[number]]
    if not taken:
        return _("An empty board")
    return _("Board: %(squares)s") % {"squares": "; ".join(taken)}


def list_entry(move: Move) -> str:
    return _("%(number)d. %(mark)s, %(place)s") % _details(move)


def last_move(move: Move | None) -> str:
    return _("Last move: %(mark)s, %(place)s") % _details(move) if move else ""


def announcement(moves: Iterable[Move]) -> str:
    return " ".join(_("%(mark)s plays %(place)s.") % _details(move) for move in moves)


def _details(move: Move) -> dict[str, object]:
    return {"number": move.number, "mark": move.mark, "place": PLACES[move.square]}
