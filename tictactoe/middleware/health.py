"""The health probe. Platforms ask for it under any host name and scheme."""

from django.conf import settings
from django.db import Error as DatabaseError
from django.db import connection
from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_safe

from games.online.models import Room
from games.online.view_helpers import needs_database
from games.web.htmx import Handler, HtmxRequest


@needs_database
@require_safe
def healthz(request: HttpRequest) -> HttpResponse:
    """200 if rooms can be read, else 503."""
    try:
        if connection.vendor == "sqlite":
            connection.cursor().execute("PRAGMA shrink_memory")  # or it answers from its cache
        Room.objects.order_by("touched_at").last()  # a whole row, which no index can give
    except DatabaseError:
        response = HttpResponse("database unavailable\n", content_type="text/plain", status=503)
    else:
        response = HttpResponse("ok\n", content_type="text/plain")
    response["Cache-Control"] = "no-store"
    return response


def answer_probes(get_response: Handler) -> Handler:
    paths = {"/healthz", f"{settings.PUBLIC_PATH}/healthz"}

    def middleware(request: HtmxRequest) -> HttpResponse:
        is_probe = request.path in paths and request.method in ("GET", "HEAD")
        return healthz(request) if is_probe else get_response(request)

    return middleware
