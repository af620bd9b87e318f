"""Reading a game, and a step in it, from a link as people type it and pass it on."""

import re
from collections.abc import Callable

from django.http import Http404, HttpResponse, QueryDict
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from games.board.variants.base import AnyVariant, Variant
from games.core import notation
from games.core.board import GameOverError, SquareTakenError
from games.core.game import AnyGame, GameT
from games.core.ultimate.board import ClosedBoardError, WrongBoardError
from games.web import error_pages
from games.web.http import HtmxRequest, View, see_other, with_query
from games.web.links import normalize_characters
from games.web.refusals import RefusalError


def parse_step(data: QueryDict, game: AnyGame) -> int | None:
    """How many of the game's moves to show, brought into range. None unless it is a number."""
    number = re.match(r"-?[0-9]{1,9}(?![0-9])", data.get("step", ""))  # a link may end in ")."
    return max(0, min(int(number[0]), game.length)) if number else None


def is_for_another_game(data: QueryDict, game: AnyGame) -> bool:
    """Whether a link to a step names moves that this game does not begin with."""
    return not notation.write(game).startswith(data.get("moves", ""))


def parse_moves(moves: str, variant: Variant[GameT]) -> GameT:
    """Raises RefusalError."""
    try:
        return variant.parse(_digits_meant(moves, len(str(variant.squares[0]))))
    except notation.NotationError:
        cause = str(variant.how_written)
    except SquareTakenError as error:
        cause = _("This link plays square %(square)d twice.") % {"square": error.square}
    except (ClosedBoardError, WrongBoardError) as error:
        cause = _("This link plays square %(square)d while its board is not open.") % {
            "square": error.square
        }
    except GameOverError:
        cause = _("This link goes on after the game has ended.")
    raise RefusalError(cause)


def _digits_meant(typed: str, digits_a_square: int) -> str:
    """Of "1,5,9", "(1 5 9)" or "159. Look!". Text that could mean two games comes back as it is."""
    listed, *words = re.split(r"(?=[^\W\d_])", normalize_characters(typed), maxsplit=1)
    groups = re.findall(r"\d+", listed)
    if not words:
        return "".join(groups)
    is_one_list = len(groups) == 1 or {len(group) for group in groups} == {digits_a_square}
    has_ended = re.search(r"[.!?/]\s*$" if re.search(r"\d", words[0]) else r"\D$", listed)
    return "".join(groups) if is_one_list and has_ended else typed


def of_linked_game(variant: AnyVariant, route: str) -> Callable[[View], View]:
    """Call the view with the game that the link means, and only under its proper address."""
    is_review = route == variant.review_route  # any other also has a page for the empty board

    def decorate(view: View) -> View:
        @require_safe
        def wrapper(request: HtmxRequest, moves: str = "") -> HttpResponse:
            try:
                game = parse_moves(moves, variant)
            except RefusalError as refusal:
                return error_pages.show(request, 404, _("No such game"), str(refusal), way_on())
            if is_review and not game.squares:
                raise Http404
            address = reverse(route, args=[notation.write(game)] if game.squares else [])
            if request.path != address:
                return see_other(with_query(address, request.GET))
            return view(request, game)

        return wrapper

    def way_on() -> tuple[str, str]:
        if is_review:
            return variant.play_url, _("Back to the game")
        return reverse(route), _("Start from the empty board")

    return decorate
