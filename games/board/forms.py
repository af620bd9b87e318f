"""The fields that every board sends. Each function returns a value or raises RefusalError."""

import re
import unicodedata
from enum import Enum
from typing import TypeVar

from django.http import QueryDict
from django.utils.translation import gettext as _

from games.core import notation
from games.core.board import SQUARES, GameOverError, SquareTakenError
from games.core.game import Game
from games.web.refusals import RefusalError

Action = TypeVar("Action", bound=Enum)

SQUARE_BY_NAME = {str(number): number for number in SQUARES}
# As people type a game or pass it on: "1,5,9", "(1 5 9)", "159. Look!". What follows may hold a
# digit only after the end of the link or of a sentence, where it cannot have been meant as a move.
LISTED_MOVES = re.compile(
    r"""\W*+
    (?P<digits>(?:\d(?:(?:[\s,;.+_>→–-]+|/)(?=\d))?)*+)
    (?:/.*|\W\D*|[.!?)]\s.*)?""",
    re.VERBOSE | re.DOTALL,
)


def action(data: QueryDict, offered: type[Action]) -> Action:
    """Which button was pressed. A square has no name to spare for its action."""
    try:
        return offered(data.get("do", "move"))
    except ValueError:
        raise RefusalError(_("There is no such action. Use the buttons on this page.")) from None


def square(data: QueryDict) -> int:
    try:
        return SQUARE_BY_NAME[data.get("square", "")]
    except KeyError:
        raise RefusalError(_("Choose one of the nine squares.")) from None


def step(data: QueryDict, game: Game) -> int | None:
    """How many of the game's moves to show, brought into range. None unless it is a number."""
    number = re.match(r"-?[0-9]{1,9}(?![0-9])", data.get("step", ""))  # a link may end in ")."
    return max(0, min(int(number[0]), game.length)) if number else None


def means_another_game(data: QueryDict, game: Game) -> bool:
    """Whether a link to a step names moves that this game does not begin with."""
    return not notation.write(game).startswith(data.get("moves", ""))


def linked_game(moves: str) -> Game:
    listed = LISTED_MOVES.fullmatch(unicodedata.normalize("NFKC", moves))
    try:
        return notation.parse(re.sub(r"\D", "", listed["digits"]) if listed else moves)
    except notation.NotationError:
        cause = _("Such a link lists the squares played, as digits from 1 to 9. This one does not.")
    except SquareTakenError as error:
        cause = _("This link plays square %(square)d twice.") % {"square": error.square}
    except GameOverError:
        cause = _("This link goes on after the game has ended.")
    raise RefusalError(cause)
