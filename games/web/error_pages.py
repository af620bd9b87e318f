"""Error pages that say what happened, and link to where the player can go on."""

import math
import sys

from django.conf import settings
from django.core.exceptions import DisallowedHost
from django.db import DataError, IntegrityError
from django.db import Error as DatabaseError
from django.http import HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.utils.http import escape_leading_slashes
from django.utils.translation import gettext as _
from django.utils.translation import ngettext
from django_htmx.http import reswap, retarget

from games.web.http import HtmxRequest, see_other
from games.web.i18n import page_before_switch
from games.web.links import canonical_redirect, intended_path

NextLink = tuple[str, str]  # an address, and the link's text


class NotFoundError(LookupError):
    """Like Http404, but its page says what is missing. ErrorPageMiddleware renders it."""

    def __init__(self, title: str, message: str, next_link: NextLink) -> None:
        self.title, self.message, self.next_link = title, message, next_link


def show(
    request: HtmxRequest, status: int, title: str, message: str, next_link: NextLink | None = None
) -> HttpResponse:
    """Render an error page. Without a `next_link`, its button leads to the game."""
    url, label = next_link or (reverse("play"), _("Back to the game"))
    context = {"title": title, "message": message, "url": url, "label": label}
    if request.htmx:  # the message goes into the notice, so that no page lands inside the board
        context["label"] = label if next_link else ""
        response = render(request, "web/error.html#message", context, status=status)
        response["X-Fragment"] = "1"
        return reswap(retarget(response, "#notice"), "innerHTML")
    # The badge asks the database. Other errors are worded by threads that must never wait for it.
    has_badge = status in (200, 404) and not request.path.startswith(settings.STATIC_URL)
    return render(request, "web/error.html", {**context, "no_badge": not has_badge}, status=status)


def bad_request(request: HtmxRequest, exception: Exception) -> HttpResponse:
    if isinstance(exception, DisallowedHost):
        message = _(
            "The game is not set up for this address. "
            "If you run it, set TICTACTOE_PUBLIC_URL to the address and restart."
        )
        return show(request, 400, _("That did not work"), message)
    message = _("The server could not make sense of that request. Nothing was changed.")
    return show(request, 400, _("That did not work"), message)


def forbidden(request: HtmxRequest, exception: Exception) -> HttpResponse:
    return show(request, 403, _("Not allowed"), _("You cannot do that here. Nothing was changed."))


def csrf_failure(request: HtmxRequest, reason: str = "") -> HttpResponse:
    if request.path == reverse("set_language"):  # no choice is kept, but the page can be shown
        return see_other(page_before_switch(request))
    next_link = (request.path, _("Back to the game"))
    if settings.CSRF_COOKIE_NAME in request.COOKIES:
        message = _("This page has expired, so nothing was changed. Open it again to go on.")
        return show(request, 403, _("This page has expired"), message, next_link)
    message = _(
        "The game needs cookies, and yours were deleted or are blocked. "
        "Allow them, and use your recovery key if you have one."
    )
    return show(request, 403, _("Cookies are missing"), message, next_link)


def not_found(request: HtmxRequest, exception: Exception) -> HttpResponse:
    """Redirect a mangled link to the page that it means, or else say that there is none."""
    # A view that takes a code or a game has read it already.
    if not request.resolver_match and request.method in ("GET", "HEAD"):
        meant = intended_path(request.path)
        if redirect := canonical_redirect(request, meant):
            return redirect
    message = _("There is no page at this address. Perhaps the link is incomplete.")
    return show(request, 404, _("Page not found"), message)


def wrong_method(request: HtmxRequest) -> HttpResponse:
    message = _("This page does not take that kind of request. Nothing was changed.")
    return show(request, 405, _("That did not work"), message)


def old_page(request: HtmxRequest) -> HttpResponse:
    message = _("An update has put this page out of date. Nothing is lost.")
    response = show(request, 409, _("This page has expired"), message, ("", _("Reload the page")))
    response["Retry-After"] = 60  # so that a waiting page does not ask every second
    return response


def too_large(request: HtmxRequest) -> HttpResponse:
    message = _("That is more data than the game accepts. Nothing was changed.")
    return show(request, 413, _("That did not work"), message)


def address_too_long(request: HtmxRequest) -> HttpResponse:
    message = _("This address is too long. Perhaps other text was copied along with the link.")
    return show(request, 414, _("That did not work"), message)


def too_many(request: HtmxRequest, cause: object, seconds: int) -> HttpResponse:
    minutes = math.ceil(seconds / 60)
    when = ngettext(
        "Try again in %(minutes)d minute.", "Try again in %(minutes)d minutes.", minutes
    )
    response = show(request, 429, _("Too many tries"), f"{cause} {when % {'minutes': minutes}}")
    response["Retry-After"] = seconds
    return response


def server_error(request: HtmxRequest) -> HttpResponse:
    """Django's handler500. It words an outage too, so no view catches the database's errors."""
    if is_outage(sys.exception()):
        return unavailable(request)
    message = _("Something went wrong on the server. Please try again.")
    return show(request, 500, _("Our mistake"), message)


def unavailable(request: HtmxRequest) -> HttpResponse:
    """The 503 of an outage. It must not say that nothing was changed: a move can still commit."""
    return _try_again(request, 503, _("The server cannot reach your games just now."))


def overloaded(request: HtmxRequest) -> HttpResponse:
    return _try_again(request, 503, _("The server is very busy just now."))


def too_many_analyses(request: HtmxRequest) -> HttpResponse:
    return _try_again(request, 429, _("Your network has asked for too many analyses at once."))


def _try_again(request: HtmxRequest, status: int, cause: str) -> HttpResponse:
    here = escape_leading_slashes(request.get_full_path())  # "//" would lead to another site
    next_link = None if request.htmx else (here, _("Try again"))
    message = " ".join([cause, _("Try again shortly.")])
    response = show(request, status, _("Back in a moment"), message, next_link)
    response["Retry-After"] = 2
    return response


def is_outage(error: BaseException | None) -> bool:
    """Whether the database has failed, rather than our use of it."""
    return isinstance(error, DatabaseError) and not isinstance(error, IntegrityError | DataError)
