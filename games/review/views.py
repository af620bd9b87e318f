"""Reviews and the analysis board. What they judge follows from their address alone."""

from django.http import HttpResponse
from django.views.decorators.http import require_safe

from games.board.links import of_linked_game
from games.board.variants.classic import CLASSIC
from games.board.variants.ultimate import ULTIMATE
from games.core import notation
from games.core.board import Mark
from games.core.game import Game
from games.core.ultimate.accuracy import accuracy
from games.core.ultimate.board import UltimateGame
from games.core.ultimate.review import review as review_game
from games.players.saving import PlayerRequest, retry_on_conflict
from games.review import forms, screens
from games.review.ultimate import analysis_board, findings, reviewed_game
from games.web.http import Context, HtmxRequest, analyses, fragment, page, with_forms


@of_linked_game(CLASSIC, "review")
def review(request: HtmxRequest, game: Game) -> HttpResponse:
    return _show(request, "review/review.html", screens.judged(game, forms.asked(request, game)))


@analyses
@retry_on_conflict
@of_linked_game(ULTIMATE, "ultimate_review")
def ultimate_review(request: PlayerRequest, game: UltimateGame) -> HttpResponse:
    asked, outcome = forms.asked(request, game), game.board.outcome
    loser = (outcome.loser if outcome else None) or asked.viewpoint.resigned
    found = review_game(game, loser)
    player = request.session.player
    for own in player.games.filter(variant_name=ULTIMATE.name, moves=notation.write(game)):
        findings.keep(request, own)
    context = reviewed_game.context(game, asked, found)
    context["accuracies"] = {mark: accuracy(game, mark, loser) for mark in Mark}
    context["can_practise"] = findings.has_left_mistakes(player, game, found)
    return _show(request, "review/ultimate/review.html", context)


@analyses
@require_safe
@retry_on_conflict
def ultimate_findings(request: PlayerRequest, key: str) -> HttpResponse:
    """An ending asks for this. It is empty if Undo has taken the game back meanwhile."""
    own = request.session.player.games.filter(variant_name=ULTIMATE.name, key=key)
    if past := own.first():
        findings.keep(request, past)
    return with_forms(request, "board/findings.html#line", {"finished": own.first()})


@analyses
@of_linked_game(ULTIMATE, "ultimate_explore")
def ultimate_explore(request: HtmxRequest, game: UltimateGame) -> HttpResponse:
    context = analysis_board.context(game, forms.explored(request))
    return _show(request, "review/ultimate/explore.html", context)


def _show(request: HtmxRequest, template: str, context: Context) -> HttpResponse:
    if request.htmx:
        return fragment(request, f"{template}#update", context)
    return page(request, template, context)
