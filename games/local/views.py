"""The game page: play against the computer or a person on this device."""

from functools import partial

from django.contrib import messages
from django.http import HttpResponse
from django.views.decorators.http import require_http_methods
from django_htmx.http import push_url

from games.board import links
from games.board.variants.classic import CLASSIC
from games.board.variants.ultimate import ULTIMATE
from games.local import actions, past_games, screens
from games.local.forms import MoveForm, PlayForm, SetupForm
from games.local.play import Play
from games.players import repeated_posts
from games.players.saving import PlayerRequest, retry_on_conflict, saving
from games.web.http import fragment, page, searches, see_other
from games.web.refusals import OUT_OF_DATE, RefusalError, valid_or_refuse


@require_http_methods(["GET", "HEAD", "POST"])
@retry_on_conflict
def classic(request: PlayerRequest) -> HttpResponse:
    play = Play.from_json(CLASSIC, request.session.get(CLASSIC.name))
    return (
        _act(request, play) if request.method == "POST" else _show(request, play, "local/game.html")
    )


@searches
@require_http_methods(["GET", "HEAD", "POST"])
@retry_on_conflict
def ultimate(request: PlayerRequest) -> HttpResponse:
    play = Play.from_json(ULTIMATE, request.session.get(ULTIMATE.name))
    return (
        _act(request, play)
        if request.method == "POST"
        else _show(request, play, "local/ultimate.html")
    )


def _show(request: PlayerRequest, play: Play, template: str) -> HttpResponse:
    """The game in the session, or with ?step=3 an earlier position of it."""
    step = links.parse_step(request.GET, play.game)
    if links.is_for_another_game(request.GET, play.game):
        messages.error(request, OUT_OF_DATE)
        step = None

    context = screens.context(request.session.player, play, step=step)
    if request.htmx:
        response = fragment(request, "local/game.html#update", context)
        if step is not None and "step=" not in (request.htmx.current_url or ""):
            push_url(response, request.get_full_path())  # so that Back leads to the live game
        return response
    # The template calls this, unless it has the lists in its cache.
    form = partial(SetupForm, play.variant, initial=vars(play.game_setup))
    return page(request, template, {**context, "form": form})


def _act(request: PlayerRequest, before: Play) -> HttpResponse:
    """A move or a button. htmx gets the new board, and a plain form a redirect to it."""
    form = (PlayForm if "do" in request.POST else MoveForm)(request.POST, before.variant)
    try:
        posted = valid_or_refuse(form)
        play, announcement = actions.perform(request.session.player, before, posted)
    except RefusalError as refusal:
        repeated_posts.report_unless_repeated(request, refusal)
        play, announcement, status, before_move = before, "", 422, None
    else:
        request.session[play.variant.name] = play.as_json()
        repeated_posts.remember(request)
        with saving(request) as player:
            past_games.update(player, posted["do"], before, play)
        status = 200
        before_move = before if posted["do"] is actions.Action.MOVE else None

    if not request.htmx:
        return see_other(request.path)
    context = screens.context(request.session.player, play, announcement, before_move)
    return fragment(request, "local/game.html#update", context, status)
