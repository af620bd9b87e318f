"""The history view."""

from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_safe

from games import responses, wording
from games.local import session
from games.screen import picture


@require_safe
def history(request: HttpRequest) -> HttpResponse:
    game = session.load(request).game
    session.renew(request)
    steps = [
        (move.number, wording.list_entry(move), picture(game.truncate(move.number)))
        for move in game.moves
    ]
    context = {"steps": steps, "status": wording.status(game.board)}
    return responses.page(request, "history/page.html", context)
