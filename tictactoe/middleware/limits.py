from django.conf import settings
from django.http import HttpResponse, HttpResponseNotAllowed

from games.web import error_pages
from games.web.http import Handler, HtmxRequest

ADDRESSES = ("Location", "HX-Redirect", "HX-Replace-Url")


def worded_refusals(get_response: Handler) -> Handler:
    """Error pages that Django has no handler for: too large, too long, the wrong method."""

    def middleware(request: HtmxRequest) -> HttpResponse:
        length = request.META.get("CONTENT_LENGTH", "")
        if length.isdecimal() and float(length) > settings.DATA_UPLOAD_MAX_MEMORY_SIZE:
            return error_pages.too_large(request)
        response = get_response(request)
        if isinstance(response, HttpResponseNotAllowed):
            page = error_pages.wrong_method(request)
            page["Allow"] = response["Allow"]
            return page
        # Escaping can triple an address, and a proxy takes a node with such a head for broken.
        if max(len(response.get(name, "")) for name in ADDRESSES) > settings.MAX_ADDRESS_LENGTH:
            return error_pages.address_too_long(request)
        return response

    return middleware
