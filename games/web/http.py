"""What all views share: the request's type, responses, cookies, and marks for the server."""

from collections.abc import Callable, Mapping
from datetime import timedelta
from http import HTTPStatus

from django.conf import settings
from django.contrib import messages
from django.contrib.messages.storage.base import Message
from django.contrib.messages.storage.cookie import CookieStorage
from django.http import HttpRequest, HttpResponse, HttpResponseBase, HttpResponseRedirect, QueryDict
from django.shortcuts import render
from django.template.loader import render_to_string
from django_htmx.http import replace_url
from django_htmx.middleware import HtmxDetails


class HtmxRequest(HttpRequest):
    """For type checkers: django-htmx's middleware adds `htmx`, which is true if htmx asked."""

    htmx: HtmxDetails


Handler = Callable[[HtmxRequest], HttpResponse]
View = Callable[..., HttpResponse]


Context = Mapping[str, object]


def page(request: HttpRequest, template: str, context: Context, status: int = 200) -> HttpResponse:
    response = render(request, template, _with_notice(request, context), status=status)
    # Hands out or renews the token. A browser has it before it posts, as a reply can be lost.
    request.session.modified = True
    return response


def fragment(
    request: HtmxRequest, template: str, context: Context, status: int = 200
) -> HttpResponse:
    """Rendered without the request: forms and their tokens stay in the page, outside any swap."""
    html = render_to_string(template, _with_notice(request, context))
    response = HttpResponse(html, status=status, headers={"X-Fragment": "1"})  # see answers.js
    # Keep the address in step with the board, so that a reload shows the same position.
    address = request.path if request.method == "POST" else request.get_full_path()
    if not (request.htmx.current_url or address).endswith(address):
        replace_url(response, address)
    return response


def with_forms(
    request: HttpRequest, template: str, context: Context, status: int = 200
) -> HttpResponse:
    """A fragment that needs the request, and leaves the address alone."""
    response = render(request, template, context, status=status)
    response.headers["X-Fragment"] = "1"
    return response


def see_other(url: str) -> HttpResponse:
    return HttpResponseRedirect(url, status=HTTPStatus.SEE_OTHER)


def with_query(path: str, query: QueryDict) -> str:
    return f"{path}?{query.urlencode()}" if query else path


def query_string(*parts: str) -> str:
    """The parts that are not empty, after a "?" if there are any."""
    query = "&".join(filter(None, parts))
    return query and f"?{query}"


def set_cookie(response: HttpResponse, name: str, value: str, age: timedelta | None = None) -> None:
    """As far as the session's, and by default for as long."""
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
    """Django has no setting for the name of this cookie, or for its path."""

    cookie_name = f"tictactoe_notices{settings.COOKIE_SUFFIX}"

    def update(self, response: HttpResponseBase) -> list[Message] | None:
        unstored = super().update(response)
        if cookie := response.cookies.get(self.cookie_name):
            cookie["path"] = settings.SESSION_COOKIE_PATH
        return unstored


def _with_notice(request: HttpRequest, context: Context) -> dict[str, object]:
    if "notice" in context:
        return dict(context)
    pending = messages.get_messages(request)
    # The first message names the cause; any later one only follows from it.
    return {**context, "notice": next(iter(pending)) if pending else ""}


def searches(view: View) -> View:
    """It may need Ultimate's search, so the server loads that first."""
    view.searches = True  # type: ignore[attr-defined]
    return view


def analyses(view: View) -> View:
    """It makes many searches, so it runs on threads that no move waits for."""
    view.analyses = True  # type: ignore[attr-defined]
    return view
