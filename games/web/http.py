"""What all views share: the request's type, responses, cookies, and marks for the server."""

from collections.abc import Callable, Mapping
from datetime import timedelta
from http import HTTPStatus

from django.conf import settings
from django.contrib import messages
from django.contrib.messages.storage.base import Message
from django.contrib.messages.storage.cookie import CookieStorage
from django.http import HttpRequest, HttpResponse, HttpResponseBase, HttpResponseRedirect
from django.shortcuts import render
from django.views.decorators.http import require_http_methods
from django_htmx.http import replace_url
from django_htmx.middleware import HtmxDetails


class HtmxRequest(HttpRequest):
    """For type checkers: django-htmx's middleware adds `htmx`, which is true if htmx asked."""

    htmx: HtmxDetails


Handler = Callable[[HtmxRequest], HttpResponse]
View = Callable[..., HttpResponse]

require_get_or_post = require_http_methods(["GET", "HEAD", "POST"])


def render_page(
    request: HtmxRequest,
    template_name: str,
    context: Mapping[str, object],
    status: int = 200,
    notice: str = "",
) -> HttpResponse:
    """Render a whole page, or with a name such as "page.html#update" a fragment of it for htmx.

    A page has room for one `notice`. By default that is the first of Django's messages, as a later
    one only follows from it.
    """

    def first_message() -> Message | str:  # called by the template, so that only it uses one up
        pending = messages.get_messages(request)
        return next(iter(pending)) if pending else ""

    context = {**context, "notice": notice or first_message}
    response = render(request, template_name, context, status=status)
    if "#" not in template_name:
        # Hands out or renews the token. A browser has it before it posts, as a reply can be lost.
        request.session.modified = True
        return response
    response["X-Fragment"] = "1"  # web/answers.js swaps nothing else
    # Keep the address in step with the board, so that a reload shows the same position.
    address = request.path if request.method == "POST" else request.get_full_path()
    if not (request.htmx.current_url or address).endswith(address):
        replace_url(response, address)
    return response


def see_other(url: str) -> HttpResponse:
    return HttpResponseRedirect(url, status=HTTPStatus.SEE_OTHER)


def query_string(*parts: str) -> str:
    """Join the parts that are not empty, after a "?" if there are any."""
    query = "&".join(filter(None, parts))
    return query and f"?{query}"


def set_cookie(response: HttpResponse, name: str, value: str, age: timedelta | None = None) -> None:
    """Set a cookie with the session's path and flags, and by default its age."""
    response.set_cookie(
        name,
        value,
        max_age=age or settings.SESSION_COOKIE_AGE,
        path=settings.SESSION_COOKIE_PATH,
        secure=settings.SESSION_COOKIE_SECURE,
        httponly=True,
        samesite="Lax",
    )


def delete_cookie(request: HttpRequest, response: HttpResponse, name: str) -> HttpResponse:
    if name in request.COOKIES:
        response.delete_cookie(name, settings.SESSION_COOKIE_PATH)
    return response


class MessageStorage(CookieStorage):
    """Django's, with a name and a path for its cookie, for which it has no settings."""

    cookie_name = f"tictactoe_notices{settings.COOKIE_SUFFIX}"

    def update(self, response: HttpResponseBase) -> list[Message] | None:
        unstored = super().update(response)
        if cookie := response.cookies.get(self.cookie_name):
            cookie["path"] = settings.SESSION_COOKIE_PATH
        return unstored


def searches(view: View) -> View:
    """Mark a view that may need Ultimate's search, so that our server loads that first."""
    view.searches = True  # type: ignore[attr-defined]
    return view


def analyses(view: View) -> View:
    """Mark a view that makes many searches, so that it runs on threads that no move waits for."""
    view.analyses = True  # type: ignore[attr-defined]
    return view
