"""The site's own views: the language switch, the manifest and robots.txt."""

from django.conf import settings
from django.dispatch import Signal
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.templatetags.static import static
from django.urls import reverse
from django.utils.encoding import escape_uri_path
from django.views.decorators.cache import cache_control
from django.views.decorators.http import require_safe
from django.views.i18n import set_language

from games.core.board import SQUARES
from games.web import http
from games.web.i18n import with_language


@require_safe
@cache_control(max_age=24 * 60 * 60, private=True)
def manifest(request: HttpRequest) -> JsonResponse:
    """What a phone needs to put the game on its home screen."""
    icons = [
        {"src": static(f"games/icon-{size}.png"), "sizes": f"{size}x{size}"} for size in (192, 512)
    ]
    content = {
        "name": "Tic-Tac-Toe",
        "start_url": reverse("play"),
        "display": "standalone",  # an iPhone allows notices only then
        "background_color": "#f8f4ec",
        "icons": icons,
    }
    compact = {"separators": (",", ":")}
    return JsonResponse(
        content, json_dumps_params=compact, content_type="application/manifest+json"
    )


language_chosen = Signal()  # with `request` and `code`


def switch_language(request: HttpRequest) -> HttpResponse:
    """Django's set_language, less the `lang` in the address that would switch back."""
    # Django sends a GET back where it came from, which after a failed switch is this address.
    if request.method != "POST":
        return http.see_other(reverse("play"))
    response = set_language(request)
    if "Location" in response:
        response["Location"] = with_language(response["Location"], None)  # `lang` would switch back
    if chosen := response.cookies.get(settings.LANGUAGE_COOKIE_NAME):
        language_chosen.send(None, request=request, code=chosen.value)
    return response


def language_prefix(request: HttpRequest, code: str, rest: str) -> HttpResponse:
    """Redirect /de/…, which is easy to type, to …?lang=de."""
    address = f"{reverse('play')}{escape_uri_path(rest)}?{request.GET.urlencode()}"
    return http.see_other(with_language(address, code))


@require_safe
def robots(request: HttpRequest) -> HttpResponse:
    """Keep crawlers to the explorer's first page, and off Ultimate's, which each cost a search."""
    paths = [f"{reverse('explore')}{square}" for square in SQUARES] + [reverse("ultimate_explore")]
    rules = [f"Disallow: {path}\n" for path in paths]
    return HttpResponse(["User-agent: *\n", *rules], content_type="text/plain")
