"""The game page: play against the computer or a person on this device."""

from django.contrib import messages
from django.http import HttpResponse
from django_htmx.http import push_url

from games.board import links
from games.board.variants import CLASSIC, ULTIMATE
from games.local import actions
from games.local.actions import GameAction
from games.local.context import game_context
from games.local.forms import ButtonForm, MoveForm
from games.local.play import Play
from games.players.saving import PlayerRequest, report_refusal, retry_on_conflict, saving
from games.web.http import render_page, require_get_or_post, searches, see_other
from games.web.refusals import OUT_OF_DATE, RefusalError, valid_or_refuse


@require_get_or_post
@retry_on_conflict
def classic(request: PlayerRequest) -> HttpResponse:
    play = Play.from_json(CLASSIC, request.session.get(CLASSIC.name))
    return _post(request, play) if request.method == "POST" else _get(request, play)


@searches
@require_get_or_post
@retry_on_conflict
def ultimate(request: PlayerRequest) -> HttpResponse:
    play = Play.from_json(ULTIMATE, request.session.get(ULTIMATE.name))
    return _post(request, play) if request.method == "POST" else _get(request, play)


def _get(request: PlayerRequest, play: Play) -> HttpResponse:
    """Show the game in the session, or with ?step=3 an earlier position of it."""
    step = links.parse_step(request.GET, play.game)
    if links.is_for_another_game(request.GET, play.game):
        messages.error(request, OUT_OF_DATE)
        step = None
    context = game_context(request.session.player, play, step=step)
    if not request.htmx:
        template = "local/game.html" if play.variant is CLASSIC else "local/ultimate.html"
        return render_page(request, template, context)
    response = render_page(request, "local/game.html#update", context)
    if step is not None and "step=" not in (request.htmx.current_url or ""):
        push_url(response, request.get_full_path())  # so that Back leads to the live game
    return response


def _post(request: PlayerRequest, before: Play) -> HttpResponse:
    """Carry out a move or a button. htmx gets the new board, and a plain form a redirect to it."""
    form = (ButtonForm if "do" in request.POST else MoveForm)(request.POST, before.variant)
    try:
        posted = valid_or_refuse(form)
        play, announcement = actions.perform(request.session.player, before, posted)
    except RefusalError as refusal:
        report_refusal(request, refusal)
        if not request.htmx:
            return see_other(request.path)
        context = game_context(request.session.player, before)
        return render_page(request, "local/game.html#update", context, 422)

    with saving(request, {play.variant.name: play.as_json()}, remember_post=True) as player:
        actions.update_records(player, posted["do"], before, play)

    if not request.htmx:
        return see_other(request.path)
    already_shown = before if posted["do"] is GameAction.MOVE else None
    context = game_context(player, play, announcement, already_shown=already_shown)
    return render_page(request, "local/game.html#update", context)
