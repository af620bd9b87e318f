"""Making two players one, with the devices, keys, games, lessons, seats and groups of both."""

from dataclasses import replace
from datetime import date
from functools import partial
from random import Random

from django.db.models import Exists, OuterRef

from games.board.variants import VARIANTS, AnyVariant, Versus
from games.core.board import Mark
from games.groups import membership
from games.learn import progress
from games.live.models import notify_waiters
from games.local.play import Play
from games.online import rooms, rules
from games.online.models import PairScore, Room, seats_of
from games.online.rooms import lock_rooms_of
from games.players import records
from games.players.models import PastGame, Player, PuzzleAttempt
from games.upgrade.merging import delete_superseded_games, unlisted_results


def merge_into_host(host: Player, guest: Player) -> None:
    """Merge two players, under the host's name if there is one.

    The rows of the smaller one move, as other writers wait meanwhile.
    """
    if name := host.session.get("name"):
        guest.session = guest.session | {"name": name}
    merge(*sorted([host, guest], key=_size, reverse=True))


def _size(player: Player) -> int:
    return player.games.count() + Room.objects.filter(seats_of(player.id)).count()


def merge(kept: Player, other: Player) -> None:
    """Give `kept` all that is `other`'s, and delete `other`. Call it with both locked."""
    membership.merge(kept, other)  # before the seats, so that no pairing gives `other` a new one
    _transfer_seats(other, kept)  # before the games, so that no friend's move gives `other` one
    _merge_games(kept, other)
    records.save_mistakes(kept, [*kept.mistakes.all(), *other.mistakes.all()])
    _merge_attempts(kept, other)
    other.legacy_scores.update(player=kept)
    other.devices.update(player=kept)
    other.keys.update(player=kept)

    session = other.session | kept.session
    for variant in VARIANTS:
        if plays := [Play.of(one, variant) for one in (kept, other) if variant.name in one.session]:
            session[variant.name] = _merge_plays(kept, variant, plays).as_json()
    for lesson in progress.lessons_begun(other.session):
        ours, theirs = (progress.progress_in(one.session, lesson) for one in (kept, other))
        session[progress.PREFIX + lesson] = ours.merged_with(theirs).as_json()
    session["name"] = kept.session.get("name") or other.session.get("name", "")

    kept.session, kept.unlisted_results = session, unlisted_results(kept)
    kept.version += 1
    kept.save()
    notify_waiters(kept.id, other.id)
    other.delete()


def _merge_games(kept: Player, other: Player) -> None:
    # Of two copies of an imported game, one that has been reviewed stays.
    reviewed = other.games.filter(faults__isnull=False).values("key")
    kept.games.filter(key__in=reviewed, faults__isnull=True).delete()
    other.games.exclude(Exists(kept.games.filter(key=OuterRef("key")))).update(player=kept)
    PastGame.objects.filter(friend=other.id).update(friend=kept.id)
    # What the two played against each other is now one person's, so it is nobody's loss.
    for past in kept.games.filter(friend=kept.id):
        same = {"id": past.id, "player": kept, "key": past.key, "played_at": past.played_at}
        PastGame.of(past.game, Versus.LOCAL, Mark.X, past.resigned, **same).save()


def _merge_attempts(kept: Player, other: Player) -> None:
    """Keep one attempt at each puzzle, the first solved, and besides it that of its own day."""

    def rank(attempt: PuzzleAttempt) -> tuple[date, bool, int]:
        solved_on = None if attempt.was_shown else attempt.finished_on
        return solved_on or date.max, not attempt.was_shown, -len(attempt.played)

    both = PuzzleAttempt.objects.filter(player__in=[kept, other])
    ranked = sorted(both, key=rank, reverse=True)
    best = {(each.number, each.is_daily and each.day): each.id for each in ranked}
    both.filter(id__in={each.id for each in ranked} - {*best.values()}).delete()
    both.update(player=kept)


def _merge_plays(player: Player, variant: AnyVariant, plays: list[Play]) -> Play:
    """Choose the game that stays on the board: the running one played last. The other waits."""
    plays.sort(key=lambda play: play.played_at, reverse=True)
    running = [play for play in plays if play.is_running]
    # Both become rows for a moment, as either may be only an earlier copy of an imported game.
    player.games.add(*(play.as_past() for play in running), bulk=False)
    delete_superseded_games(player, variant, on_a_board={play.key for play in running})
    known = [key for play in plays for key in (play.key, play.put_aside)]
    waiting = set(player.games.waiting().filter(key__in=known).values_list("key", flat=True))

    candidates = [play for play in running if play.key in waiting]
    candidates += [play for play in plays if not play.is_running]
    board = candidates[0] if candidates else plays[0].new_game(plays[0].setup, Random())
    player.games.waiting().filter(key=board.key).delete()
    offers = [*(play.key for play in running if play is not board), board.put_aside]
    return replace(board, put_aside=next((key for key in offers if key in waiting), ""))


def _transfer_seats(old: Player, new: Player) -> None:
    """Give `new` the seats of `old`, and the scores that go with them."""
    for room in lock_rooms_of(old):
        if room.leaving_loses and {room.x_seat, room.o_seat} == {old.id, new.id}:
            # One seat is about to be freed, so their game goes on at one board.
            played_at = room.moved_at or room.touched_at
            PastGame.of(room.game, Versus.LOCAL, Mark.X, player=new, played_at=played_at).save()
        rooms.change(room, partial(rules.pass_seat, old=old.id, new=new.id), touches=False)
    PairScore.objects.filter(x_seat=old.id).update(x_seat=new.id)
    PairScore.objects.filter(o_seat=old.id).update(o_seat=new.id)
    PairScore.objects.filter(x_seat=new.id, o_seat=new.id).delete()
    # Both may have played one friend in one room.
    waiting = PairScore.objects.filter(seats_of(new.id))
    for room in Room.objects.select_for_update().filter(code__in=waiting.values("room")):
        rooms.restore_pair_score(room)
