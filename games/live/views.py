"""The one view that waiting pages ask."""

from http import HTTPStatus

from django.core.signing import BadSignature
from django.http import HttpResponse
from django.views.decorators.http import require_safe

from games.live import topics
from games.players.saving import PlayerRequest
from games.web import error_pages


@require_safe
def changes(request: PlayerRequest) -> HttpResponse:
    """Render those of a page's topics that have changed, at once: the server does the waiting.

    Unlike other views it sets no cookie and reads no message, as a page may be loading meanwhile.
    """
    try:
        shown = topics.parse(request.GET.getlist("topic"))
        drawn = {topic.kind: topics.kind_of(topic).render(request, topic) for topic in shown}
    except BadSignature:  # as after the secret key has been replaced
        return error_pages.old_page(request)
    except topics.ReloadError:
        return HttpResponse(status=HTTPStatus.RESET_CONTENT)
    parts = [f'<div data-for="{kind}">{html}</div>' for kind, html in drawn.items() if html]
    if not parts:
        return HttpResponse(status=HTTPStatus.NO_CONTENT)
    return HttpResponse(parts, headers={"X-Fragment": "1"})
