"""Reading a game, and a step in it, from a link as people type it and pass it on."""

import re

from django.http import Http404, QueryDict
from django.urls import reverse
from django.utils.translation import gettext as _

from games.board.variants import Variant
from games.core import notation
from games.core.board import GameOverError, SquareTakenError
from games.core.game import AnyGame, GameT
from games.core.ultimate.board import ClosedBoardError, WrongBoardError
from games.web.error_pages import NotFoundError
from games.web.links import normalize_characters
from games.web.refusals import RefusalError


def get_game_or_404(moves: str, variant: Variant[GameT], route: str) -> GameT:
    """The game in a link to this route. A review, unlike an explorer, needs at least one move."""
    is_review = route == variant.review_route
    try:
        game = parse_moves(moves, variant)
    except RefusalError as refusal:
        to_the_game = variant.play_url, _("Back to the game")
        next_link = to_the_game if is_review else (reverse(route), _("Start from the empty board"))
        raise NotFoundError(_("No such game"), str(refusal), next_link) from None
    if is_review and not game.squares:
        raise Http404
    return game


def game_url(route: str, game: AnyGame) -> str:
    return reverse(route, args=[notation.write(game)] if game.squares else [])


def parse_step(data: QueryDict, game: AnyGame) -> int | None:
    """How many of the game's moves to show, brought into range. None unless it is a number."""
    number = re.match(r"-?[0-9]{1,9}(?![0-9])", data.get("step", ""))  # a link may end in ")."
    return max(0, min(int(number[0]), game.length)) if number else None


def is_for_another_game(data: QueryDict, game: AnyGame) -> bool:
    """Whether a link to a step names moves that this game does not begin with."""
    return not notation.write(game).startswith(data.get("moves", ""))


def parse_moves(moves: str, variant: Variant[GameT]) -> GameT:
    """The game that a link's moves mean. Raises RefusalError, with the reason."""
    try:
        return variant.parse(_digits_meant(moves, len(str(variant.squares[0]))))
    except notation.NotationError:
        cause = str(variant.how_written)
    except SquareTakenError as error:
        cause = _("This link plays square %(square)d twice.") % {"square": error.square}
    except (ClosedBoardError, WrongBoardError) as error:
        cause = _("This link plays square %(square)d while its board is not open.")
        cause %= {"square": error.square}
    except GameOverError:
        cause = _("This link goes on after the game has ended.")
    raise RefusalError(cause)


def _digits_meant(typed: str, digits_a_square: int) -> str:
    """The digits in "1,5,9", "(1 5 9)" or "159. Look!". Ambiguous text comes back unchanged."""
    listed, *words = re.split(r"(?=[^\W\d_])", normalize_characters(typed), maxsplit=1)
    groups = re.findall(r"\d+", listed)
    if not words:
        return "".join(groups)
    is_one_list = len(groups) == 1 or {len(group) for group in groups} == {digits_a_square}
    has_ended = re.search(r"[.!?/]\s*$" if re.search(r"\d", words[0]) else r"\D$", listed)
    return "".join(groups) if is_one_list and has_ended else typed
