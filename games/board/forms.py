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
    try:
        return notation.parse(_digits_meant(moves))
    except notation.NotationError:
        cause = _("Such a link lists the squares played, as digits from 1 to 9. This one does not.")
    except SquareTakenError as error:
        cause = _("This link plays square %(square)d twice.") % {"square": error.square}
    except GameOverError:
        cause = _("This link goes on after the game has ended.")
    raise RefusalError(cause)


def _digits_meant(typed: str) -> str:
    """Of "1,5,9", "(1 5 9)" or "159. Look!". Text that could mean two games comes back as it is."""
    listed, *words = re.split(r"(?=[^\W\d_])", unicodedata.normalize("NFKC", typed), maxsplit=1)
    groups = re.findall(r"\d+", listed)
    if not words:
        return "".join(groups)
    is_one_list = len(groups) == 1 or {len(group) for group in groups} == {1}
    has_ended = re.search(r"[.!?/]\s*$" if re.search(r"\d", words[0]) else r"\D$", listed)
    return "".join(groups) if is_one_list and has_ended else typed
