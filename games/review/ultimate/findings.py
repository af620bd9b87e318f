"""The review of a player's own game leaves its mistakes and blunders for them to practise."""

from games.core import notation
from games.core.ultimate.analysis import Grade
from games.core.ultimate.board import UltimateGame
from games.core.ultimate.review import Review
from games.players import mistakes
from games.players.models import Mistake, PastGame, Player
from games.players.saving import PlayerRequest, saving


def keep(request: PlayerRequest, game: UltimateGame, review: Review) -> None:
    """Once for each row of History, so that another look makes no practised mistake due."""
    own = request.session.player.games.filter(variant_name="ultimate", moves=notation.write(game))
    unreviewed = own.filter(is_reviewed=False)
    if unreviewed.exists():
        with saving(request) as player:
            mistakes.keep(player, [each for past in unreviewed for each in _made(past, review)])
            unreviewed.update(is_reviewed=True)


def are_kept(player: Player, game: UltimateGame, review: Review) -> bool:
    before = [notation.write(game, number - 1) for number in review.points]
    return player.mistakes.filter(variant_name="ultimate", moves__in=before).exists()


def _made(past: PastGame, review: Review) -> list[Mistake]:
    """The costliest first. Two players at one device have both sides, as in the review."""
    return [
        mistakes.made(
            past.game.truncate(point.move.number - 1),
            past.played_at,
            is_due=True,
            played=point.move.square,
        )
        for point in sorted(review.points.values(), key=lambda point: -point.loss)
        if point.grade in (Grade.MISTAKE, Grade.BLUNDER)
        and past.own_side in (None, point.move.mark)
        and point.move.number > past.start
    ]
