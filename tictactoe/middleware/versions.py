from collections.abc import Callable

from django.conf import settings
from django.http import HttpResponse
from django.utils.deprecation import MiddlewareMixin

from games.web import error_pages
from games.web.htmx import HtmxRequest


class RefuseOldPages(MiddlewareMixin):
    """A page of another version may mean other things by its fields, and not fit our fragments."""

    def process_view(
        self, request: HtmxRequest, view: Callable[..., HttpResponse], *arguments: object
    ) -> HttpResponse | None:
        is_from_a_page = "Page-Language" in request.headers  # see base.html
        is_old = is_from_a_page and request.headers.get("Page-Version") != settings.VERSION
        # A poll shows no errors, so refusing it would only hide that a friend is waiting.
        return error_pages.old_page(request) if is_old and not hasattr(view, "is_poll") else None
