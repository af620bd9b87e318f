"""Turning down a player's request, with the reason in their language."""

from typing import Any

from django.forms import Form
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from games.core.board import GameOverError, SquareTakenError
from games.core.game import GameT
from games.core.ultimate.board import ClosedBoardError, WrongBoardError

OUT_OF_DATE = gettext_lazy("The game had moved on. This is the current board.")
GAME_OVER = gettext_lazy("This game is over, so nothing was changed.")
OLD_PAGE = gettext_lazy("That page was out of date, so nothing was changed.")
CLOSED_BOARD = gettext_lazy("That board is closed. Choose an open one.")
WRONG_BOARD = gettext_lazy("You were sent to another board.")
NO_SUCH_SETTING = gettext_lazy("There is no such setting. Choose one from the lists.")


class RefusalError(Exception):
    """The request changes nothing. Its message tells the player why."""


def valid_or_refuse(form: Form) -> dict[str, Any]:
    """The form's cleaned data. A board has no place for field errors, so the first is raised."""
    if not form.is_valid():
        raise RefusalError(next(iter(form.errors.values()))[0])
    return form.cleaned_data


def play_or_refuse(game: GameT, square: int) -> GameT:
    """The game after the move. An illegal one is refused in the player's words."""
    try:
        return game.play(square)
    except SquareTakenError:
        raise RefusalError(_("That square is taken. Choose an empty one.")) from None
    except ClosedBoardError:
        raise RefusalError(CLOSED_BOARD) from None
    except WrongBoardError:
        raise RefusalError(WRONG_BOARD) from None
    except GameOverError:
        raise RefusalError(GAME_OVER) from None
