"""Turning down a player's request, with the reason in their language."""

from django.utils.translation import gettext as _

from games.core.board import GameOverError, SquareTakenError
from games.core.game import Game


class RefusalError(Exception):
    """The request changes nothing. Its message tells the player why."""


def play_or_refuse(game: Game, square: int) -> Game:
    try:
        return game.play(square)
    except SquareTakenError:
        raise square_taken() from None
    except GameOverError:
        raise game_over() from None


def square_taken() -> RefusalError:
    return RefusalError(_("That square is taken. Choose an empty one."))


def game_over() -> RefusalError:
    return RefusalError(_("This game is over, so nothing was changed."))


def out_of_date() -> RefusalError:
    return RefusalError(_("The game had moved on. This is the current board."))


def no_such_setting() -> RefusalError:
    return RefusalError(_("There is no such setting. Choose one from the lists."))
