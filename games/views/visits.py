"""What every view that deals with rooms shares: knowing the visitor, and the ways to fail."""

from collections.abc import Callable
from functools import wraps

from django.http import HttpRequest, HttpResponse
from django.urls import reverse
from django.utils.translation import gettext as _

from games import responses
from games.online import seats
from games.online.rooms import NoSuchRoomError
from games.views import errors

View = Callable[..., HttpResponse]


def online_view(view: View) -> View:
    """Call `view` with the visitor's seat after the request."""

    @wraps(view)
    def wrapper(request: HttpRequest, **parts: str) -> HttpResponse:
        token = seats.token_of(request) or seats.new_token()
        try:
            response = view(request, seats.seat_for(token), **parts)
        except NoSuchRoomError:
            way_on = (reverse("lobby"), _("Create a new room"))
            return errors.show(request, 404, _("No such room"), no_such_room(), way_on)
        # Set before it is needed, so that a seat is not lost with the answer to Join.
        if request.method == "POST" or responses.wants_page(request):
            seats.remember(response, token)
        return response

    return wrapper


def no_such_room() -> str:
    return _(
        "There is no room with that code. It may be mistyped, "
        "or the room was deleted after 30 days without play."
    )


def known_seat(request: HttpRequest) -> str | None:
    """The seat of someone who has been online. Nobody else's visit touches the database."""
    token = seats.token_of(request)
    return seats.seat_for(token) if token else None
