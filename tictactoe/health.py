"""The health probes. Platforms ask for them under any host name and scheme."""

from django.conf import settings
from django.db import Error as DatabaseError
from django.db import connection
from django.http import HttpRequest, HttpResponse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from games.online.models import Room
from games.web.http import Handler, HtmxRequest


@never_cache
@require_safe
def healthz(request: HttpRequest) -> HttpResponse:
    """Answer 200 if the database can be read, else 503."""
    try:
        if connection.vendor == "sqlite":
            # So that it reads the file, not its cache.
            connection.cursor().execute("PRAGMA shrink_memory")
        Room.objects.order_by("touched_at").last()  # a whole row, which no index can give
    except DatabaseError:
        return HttpResponse("database unavailable\n", content_type="text/plain", status=503)
    return HttpResponse("ok\n", content_type="text/plain")


@never_cache
@require_safe
def live(request: HttpRequest) -> HttpResponse:
    """Answer 200 while this node runs, so that no platform restarts it for the database's sake."""
    return HttpResponse("ok\n", content_type="text/plain")


# One platform keeps /healthz for itself.
PROBES = {
    f"{prefix}{path}": view
    for prefix in ("", settings.PUBLIC_PATH)
    for path, view in [("/healthz", healthz), ("/health", healthz), ("/health/live", live)]
}


def allow_any_host(get_response: Handler) -> Handler:
    """Middleware that lets a probe past ALLOWED_HOSTS."""

    def middleware(request: HtmxRequest) -> HttpResponse:
        if request.path in PROBES:
            request.META["HTTP_HOST"] = "localhost"
        return get_response(request)

    return middleware
