"""The history: progress, past games, the current one and the score."""

from random import Random

from django.contrib import messages
from django.http import HttpResponse
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe
from django_htmx.http import replace_url

from games.board.variants import VARIANTS
from games.history import cards, downloads, progress
from games.history.context import overview_context
from games.history.filters import Cursor, Filter, Pages, parse_filter
from games.history.totals import Totals
from games.local.play import Play
from games.players.models import Player
from games.players.saving import (
    PlayerRequest,
    ask_again,
    question_fingerprint,
    retry_on_conflict,
    saving,
)
from games.web.http import render_page, require_get_or_post, see_other


@require_safe
def history(request: PlayerRequest) -> HttpResponse:
    player = request.session.player
    totals = Totals(player)
    chosen = parse_filter(request.GET, totals.friends.values())
    more = Cursor.parse(request.GET.get("more", "")) if request.htmx else None
    context = cards.cards_context(player, totals.friends, chosen, Pages.parse(request.GET), more)
    if request.htmx:
        response = render_page(request, "history/history.html#cards", context)
        return replace_url(response, context["address"])  # so that Back finds them all again
    overview = overview_context(player, totals, chosen)
    trend = progress.progress_context(player, totals, chosen)
    return render_page(request, "history/history.html", {**context, **overview, **trend})


@require_safe
def export(request: PlayerRequest) -> HttpResponse:
    player = request.session.player
    chosen = parse_filter(request.GET, Totals(player).friends.values())
    separator = ";" if request.GET.get("separator") == "semicolon" else ","
    if "running" in request.GET:  # every game, as a question offers it
        chosen = Filter(variant=chosen.variant)
    return downloads.as_csv(player, chosen, "running" in request.GET, separator)


@require_get_or_post
@retry_on_conflict
def clear(request: PlayerRequest) -> HttpResponse:
    if request.method != "POST":
        offered = downloads.of_every_game(player := request.session.player)
        games = sum(download.games for download in offered)
        context = {"games": games, "downloads": offered, "cost": _cost(player, offered)}
        return render_page(request, "history/clear.html", context)
    if not request.session.has_player:
        messages.error(request, _("This device is signed out, so it has nothing to delete."))
        return see_other(reverse("history"))
    with saving(request) as player:
        if request.POST.get("cost") != _cost(player, downloads.of_every_game(player)):
            return ask_again(request)
        player.games.all().delete()
        player.mistakes.all().delete()
        player.legacy_scores.all().delete()
        player.unlisted_results = {}
        player.save(update_fields=["unlisted_results"])
        for play in (Play.of(player, variant) for variant in VARIANTS):
            request.session[play.variant.name] = play.new_game(play.setup, Random()).as_json()
    messages.success(request, _("Your history is cleared."))
    return see_other(reverse("history"))


def _cost(player: Player, offered: list[downloads.Download]) -> str:
    return question_fingerprint(player, [download.games for download in offered])
