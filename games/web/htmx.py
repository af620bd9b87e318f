from collections.abc import Callable

from django.http import HttpRequest, HttpResponse
from django_htmx.middleware import HtmxDetails


class HtmxRequest(HttpRequest):
    """For type checkers: django-htmx's middleware adds `htmx`, which is true if htmx asked."""

    htmx: HtmxDetails


Handler = Callable[[HtmxRequest], HttpResponse]
View = Callable[..., HttpResponse]
