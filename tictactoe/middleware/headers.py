"""The headers that every page gets."""

from django.conf import settings
from django.http import HttpResponse
from django.utils.cache import patch_vary_headers

from games.web.http import Handler, HtmxRequest

CONTENT_SECURITY_POLICY = (
    "default-src 'self'; base-uri 'none'; form-action 'self'; "
    "frame-ancestors 'none'; object-src 'none'"
)


def page_headers(get_response: Handler) -> Handler:
    def middleware(request: HtmxRequest) -> HttpResponse:
        response = get_response(request)
        # Django's debug pages are styled inline.
        if not (settings.DEBUG and response.status_code in (404, 500)):
            response["Content-Security-Policy"] = CONTENT_SECURITY_POLICY
        # Without these two, Back can show an old board or a bare fragment.
        response.setdefault("Cache-Control", "no-store")
        patch_vary_headers(response, ["HX-Request"])
        return response

    return middleware
