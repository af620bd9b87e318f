"""The history: progress, past games, the current one and the score."""

from random import Random

from django.contrib import messages
from django.http import HttpResponse
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods, require_safe
from django_htmx.http import replace_url

from games.board.variants import VARIANTS
from games.history import cards, downloads, forms, progress, screens
from games.history.totals import Totals
from games.local.play import Play
from games.players import questions
from games.players.models import Player
from games.players.saving import PlayerRequest, retry_on_conflict, saving
from games.web.http import page, see_other, with_forms


@require_safe
def history(request: PlayerRequest) -> HttpResponse:
    player = request.session.player
    totals = Totals(player)
    chosen = forms.game_filter(request.GET, totals.friends.values())
    more = forms.Cursor.parse(request.GET.get("more", "")) if request.htmx else None
    context = cards.listing(player, totals.friends, chosen, forms.Pages.parse(request.GET), more)
    if request.htmx:
        response = with_forms(request, "history/history.html#cards", context)
        return replace_url(response, str(context["address"]))  # so that Back finds them all again
    context |= screens.overview(player, totals, chosen) | progress.context(player, totals, chosen)
    return page(request, "history/history.html", context)


@require_safe
def export(request: PlayerRequest) -> HttpResponse:
    player = request.session.player
    chosen = forms.game_filter(request.GET, Totals(player).friends.values())
    separator = ";" if request.GET.get("separator") == "semicolon" else ","
    if "running" in request.GET:  # every game, as a question offers it
        chosen = forms.Filter(variant=chosen.variant)
    return downloads.as_csv(player, chosen, "running" in request.GET, separator)


@require_http_methods(["GET", "HEAD", "POST"])
@retry_on_conflict
def clear(request: PlayerRequest) -> HttpResponse:
    if request.method != "POST":
        return page(request, "history/clear.html", _at_stake(request.session.player))
    if not request.session.has_player:
        messages.error(request, _("This device is signed out, so it has nothing to delete."))
        return see_other(reverse("history"))
    with saving(request) as player:
        if request.POST.get("cost") != _at_stake(player)["cost"]:
            messages.error(request, questions.ASK_AGAIN)
            return see_other(request.path)
        player.games.all().delete()
        player.mistakes.all().delete()
        player.legacy_scores.all().delete()
        player.unlisted_results = {}
        player.save(update_fields=["unlisted_results"])
        for play in (Play.of(player, variant) for variant in VARIANTS):
            request.session[play.variant.name] = play.new_game(play.setup, Random()).as_json()
    messages.success(request, _("Your history is cleared."))
    return see_other(reverse("history"))


def _at_stake(player: Player) -> dict[str, object]:
    offered = downloads.of_every_game(player)
    games = [download.games for download in offered]
    return {"games": sum(games), "downloads": offered, "cost": questions.fingerprint(player, games)}
