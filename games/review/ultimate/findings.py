"""What the review of a player's own game leaves them: its accuracy, and mistakes to practise."""

from games.core import notation
from games.core.ultimate.accuracy import accuracy
from games.core.ultimate.analysis import Grade, TurningPoint
from games.core.ultimate.board import UltimateGame
from games.core.ultimate.review import Review
from games.core.ultimate.review import review as review_game
from games.players import records
from games.players.models import Mistake, PastGame, Player
from games.players.saving import PlayerRequest, saving


def store_findings(request: PlayerRequest, past: PastGame) -> None:
    """Review a past game and store what was found, once. Nothing in a link plays a part."""
    if past.faults is not None:
        return
    game, side, outcome = past.game, past.own_side, past.outcome
    loser = outcome.loser if outcome else None
    review = review_game(game, loser)
    grave = _own_mistakes(past, review)
    reasons = {point.move.number: review.reasons[point.move.number] for point in grave}
    percent = accuracy(game, side, loser) if side and not past.practice else None
    with saving(request) as player:
        # Undo, Continue or linking may have changed the row during the search.
        same = player.games.filter(key=past.key, moves=past.moves, versus=past.versus)
        is_first = same.filter(faults__isnull=True).update(
            is_reviewed=True,
            faults={n: reason.fault.name if reason else "" for n, reason in reasons.items()},
            accuracy=percent,
            deciding_move=_own_deciding_move(past, review),
            rated=past.shows_skill and percent is not None,
        )
        # A game that was reviewed before 8.1 has no faults yet, but its mistakes are saved. Saving
        # them again would make practised ones due.
        if is_first and not past.is_reviewed:
            records.save_mistakes(player, [_to_practise(past, point) for point in grave])


def has_saved_mistakes(player: Player, game: UltimateGame, review: Review) -> bool:
    before = [notation.write(game, number - 1) for number in review.points]
    return player.mistakes.filter(variant_name="ultimate", moves__in=before).exists()


def _own_mistakes(past: PastGame, review: Review) -> list[TurningPoint]:
    """The player's mistakes and blunders, the costliest first."""
    return [
        point
        for point in sorted(review.points.values(), key=lambda point: -point.loss)
        if point.grade in (Grade.MISTAKE, Grade.BLUNDER)
        and past.own_side in (None, point.move.mark)
        and point.move.number > past.start
    ]


def _own_deciding_move(past: PastGame, review: Review) -> int | None:
    """The number of the deciding move, if it was the player's and did not only come closest."""
    point = review.points.get(review.deciding or 0)
    if point and point.move.mark is past.own_side and point.grade is not Grade.GOOD:
        return point.move.number if point.move.number > past.start else None
    return None


def _to_practise(past: PastGame, point: TurningPoint) -> Mistake:
    position = past.game.truncate(point.move.number - 1)
    return records.new_mistake(position, past.played_at, is_due=True, played=point.move.square)
