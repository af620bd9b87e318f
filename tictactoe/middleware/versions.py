from django.conf import settings
from django.http import HttpResponse
from django.utils.deprecation import MiddlewareMixin

from games.web import error_pages
from games.web.http import HtmxRequest


class RefuseOldPages(MiddlewareMixin):
    """A page of another version may mean other things by its fields, and not fit our fragments."""

    def process_view(self, request: HtmxRequest, *view: object) -> HttpResponse | None:
        is_from_a_page = "Page-Language" in request.headers  # see base.html
        is_old = is_from_a_page and request.headers.get("Page-Version") != settings.VERSION
        return error_pages.old_page(request) if is_old else None
