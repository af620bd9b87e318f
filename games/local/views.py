"""The game page: play against the computer or a person on this device."""

from functools import partial

from django.contrib import messages
from django.http import HttpResponse
from django.views.decorators.http import require_http_methods

from games.board import forms
from games.local import actions, screens, session
from games.local.forms import SetupForm
from games.local.visitor import Visitor
from games.web.htmx import HtmxRequest
from games.web.refusals import RefusalError, out_of_date
from games.web.responses import fragment, page, see_other
from games.web.waiting import answers_posts_at_once


@answers_posts_at_once
@require_http_methods(["GET", "HEAD", "POST"])
def game(request: HtmxRequest) -> HttpResponse:
    visitor = session.visitor_of(request)
    if request.method == "POST":
        return _act(request, visitor)
    session.renew(request)
    step = forms.step(request.GET, visitor.play.game)
    if forms.means_another_game(request.GET, visitor.play.game):
        messages.error(request, str(out_of_date()))
        step = None
    screen = screens.live(visitor) if step is None else screens.looking_back(visitor, step)
    context = screens.context(visitor, screen)
    if request.htmx:
        return fragment(request, "local/game.html#update", context)
    # Templates call what is callable, so the form is only made when its markup is not cached.
    form = partial(SetupForm, initial=vars(visitor.play.setup), label_suffix="")
    return page(request, "local/game.html", {**context, "form": form})


def _act(request: HtmxRequest, visitor: Visitor) -> HttpResponse:
    try:
        action = forms.action(request.POST, actions.Action)
        visitor, spoken = actions.perform(action, visitor, request.POST)
    except RefusalError as refusal:
        messages.error(request, str(refusal))
        status, spoken = 422, ""
    else:
        session.keep(request, visitor)
        status = 200
    if not request.htmx:
        return see_other(request.path)
    context = screens.context(visitor, screens.live(visitor, spoken))
    return fragment(request, "local/game.html#update", context, status)
