"""Reviews and the analysis board. Their verdicts follow from the address, whoever asks."""

from django.http import HttpResponse
from django.views.decorators.http import require_safe

from games.board.links import game_url, get_game_or_404
from games.board.variants import CLASSIC, ULTIMATE
from games.core import notation
from games.core.ultimate.review import review as review_game
from games.players.saving import PlayerRequest, retry_on_conflict
from games.review.classic import classic_review_context
from games.review.shared import analysis_params, review_params
from games.review.ultimate import findings
from games.review.ultimate.analysis_board import analysis_context
from games.review.ultimate.review import ultimate_review_context
from games.web.http import HtmxRequest, analyses, render_page
from games.web.links import canonical_redirect


@require_safe
def classic_review(request: HtmxRequest, moves: str) -> HttpResponse:
    game = get_game_or_404(moves, CLASSIC, "review")
    if redirect := canonical_redirect(request, game_url("review", game)):
        return redirect
    context = classic_review_context(game, review_params(request, game))
    return render_page(request, "review/review.html" + _partial(request), context)


@analyses
@require_safe
@retry_on_conflict
def ultimate_review(request: PlayerRequest, moves: str) -> HttpResponse:
    """If the game is the viewer's own, this also stores its accuracy and its mistakes."""
    game = get_game_or_404(moves, ULTIMATE, "ultimate_review")
    if redirect := canonical_redirect(request, game_url("ultimate_review", game)):
        return redirect
    params, outcome = review_params(request, game), game.board.outcome
    loser = (outcome.loser if outcome else None) or params.viewpoint.resigned
    review = review_game(game, loser)
    player = request.session.player
    for own in player.games.filter(variant_name=ULTIMATE.name, moves=notation.write(game)):
        findings.store_findings(request, own)
    can_practise = findings.has_saved_mistakes(player, game, review)
    context = {
        **ultimate_review_context(game, params, review, loser),
        "can_practise": can_practise,
    }
    return render_page(request, "review/ultimate/review.html" + _partial(request), context)


@analyses
@require_safe
@retry_on_conflict
def ultimate_findings(request: PlayerRequest, key: str) -> HttpResponse:
    """The line under a game that has just ended. It is empty if Undo has taken the game back."""
    own = request.session.player.games.filter(variant_name=ULTIMATE.name, key=key)
    if past := own.first():
        findings.store_findings(request, past)
    return render_page(request, "board/findings.html#line", {"finished": own.first()})


@analyses
@require_safe
def ultimate_explore(request: HtmxRequest, moves: str = "") -> HttpResponse:
    game = get_game_or_404(moves, ULTIMATE, "ultimate_explore")
    if redirect := canonical_redirect(request, game_url("ultimate_explore", game)):
        return redirect
    context = analysis_context(game, analysis_params(request))
    return render_page(request, "review/ultimate/explore.html" + _partial(request), context)


def _partial(request: HtmxRequest) -> str:
    return "#update" if request.htmx else ""
