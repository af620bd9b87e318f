"""Who may do what in a room. Each action changes the room in memory, or refuses and does not.

`seen` is the revision of the page that asked. A move or a takeback is about one position and
must have seen the latest event; resigning and a rematch need only be about the current game.
"""

from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from games.core import notation
from games.core.board import Mark
from games.online.models import Event, Room
from games.web.refusals import GAME_OVER, OUT_OF_DATE, RefusalError, play_or_refuse

JOIN_FIRST = gettext_lazy("Press “Join” first, to take the free seat.")
WAIT_FOR_A_FRIEND = gettext_lazy("Wait for a friend to join first.")


def join(room: Room, player_id: str, name: str) -> None:
    if room.mark_of(player_id):
        raise RefusalError(_("You already have a seat in this room."))
    if room.group:
        raise RefusalError(_("This room belongs to a group, so you can only watch."))
    mark = room.free_mark
    if mark is None:
        raise RefusalError(_("Both seats are taken, but you can watch."))
    _seat(room, mark, player_id)
    _name(room, mark, name)
    if not room.free_mark:
        if not room.has_its_last_pair:
            room.x_wins = room.o_wins = room.draws = 0
        elif room.x_seat != room.last_x_seat:
            room.x_wins, room.o_wins = room.o_wins, room.x_wins
        _begin_game(room, is_rematch=False)
    _record(room, Event.JOINED, mark)


def move(room: Room, player_id: str, seen: int, square: int) -> None:
    mark = _seated(room, player_id)
    if seen == room.event_revision - 1 and room.latest_is(Event.ASKED_TAKEBACK, mark.other):
        # The board looks the same, so "out of date" would be confusing.
        raise RefusalError(_("Your friend has just asked for a takeback. Answer, or move again."))
    _playing(room, player_id, seen, since=room.event_revision)
    if room.turn is not mark:
        raise RefusalError(_("It is not your turn."))
    room.moves = notation.write(play_or_refuse(room.game, square))
    room.moved_at = timezone.now()
    _count_result(room, ended_by=mark)
    _record(room, Event.MOVED_INSTEAD if room.event == Event.ASKED_TAKEBACK else Event.MOVED, mark)


def ask_takeback(room: Room, player_id: str, seen: int) -> None:
    mark = _playing(room, player_id, seen, since=room.event_revision)
    if not room.game.has_move_by(mark):
        raise RefusalError(_("You have no move to undo."))
    if room.event == Event.ASKED_TAKEBACK:
        raise RefusalError(_("A takeback has already been asked for."))
    _record(room, Event.ASKED_TAKEBACK, mark)


def accept_takeback(room: Room, player_id: str, seen: int) -> None:
    mark = _asked_for_takeback(room, player_id, seen)
    room.moves = notation.write(room.game.before_last_move_by(mark.other))
    _record(room, Event.ACCEPTED_TAKEBACK, mark)


def decline_takeback(room: Room, player_id: str, seen: int) -> None:
    _record(room, Event.DECLINED_TAKEBACK, _asked_for_takeback(room, player_id, seen))


def resign(room: Room, player_id: str, seen: int) -> None:
    mark = _playing(room, player_id, seen, since=room.began_at_revision)
    _concede(room, mark)
    _record(room, Event.RESIGNED, mark)


def rematch(room: Room, player_id: str, seen: int) -> None:
    """Offer a rematch, or begin it if the other player has offered one."""
    mark = _seated_pair(room, player_id, seen, since=room.began_at_revision)
    if not room.outcome:
        raise RefusalError(_("Finish this game first."))
    if room.latest_is(Event.OFFERED_REMATCH, mark):
        raise RefusalError(_("You have already offered a rematch."))
    if not room.latest_is(Event.OFFERED_REMATCH, mark.other):
        _record(room, Event.OFFERED_REMATCH, mark)
        return
    room.x_seat, room.o_seat = room.o_seat, room.x_seat
    room.x_name, room.o_name = room.o_name, room.x_name
    room.unseen_by = ""
    room.x_wins, room.o_wins = room.o_wins, room.x_wins
    _begin_game(room, is_rematch=True)
    _record(room, Event.ACCEPTED_REMATCH, mark.other)


def decline_rematch(room: Room, player_id: str, seen: int) -> None:
    mark = _seated_pair(room, player_id, seen, since=room.began_at_revision)
    _require_offer(room, by=mark.other)
    _record(room, Event.DECLINED_REMATCH, mark)


def withdraw_rematch(room: Room, player_id: str, seen: int) -> None:
    mark = _seated_pair(room, player_id, seen, since=room.began_at_revision)
    _require_offer(room, by=mark)
    _record(room, Event.WITHDREW_REMATCH, mark)


def leave(room: Room, player_id: str) -> None:
    mark = _seated(room, player_id)
    if room.leaving_loses:
        _concede(room, mark)
    if room.free_mark:  # nobody is left to be told who has gone
        room.x_name = room.o_name = ""
    else:
        room.last_x_seat, room.last_o_seat = room.x_seat, room.o_seat
    _seat(room, mark, "")
    _record(room, Event.LEFT, mark)


def rename(room: Room, player_id: str, name: str) -> None:
    mark = _seated(room, player_id)
    if room.group:
        raise RefusalError(_("Change your name on the group’s page."))
    if name != room.name_of(mark):
        _name(room, mark, name)
        room.revise_quietly()


def pass_seat(room: Room, old: str, new: str) -> None:
    """Hand a seat to the player that `old` is merged into. No offer is announced or cancelled."""
    for field in ("x_seat", "o_seat", "last_x_seat", "last_o_seat"):
        if getattr(room, field) == old:
            setattr(room, field, new)
    played_each_other = room.free_mark and room.last_x_seat == room.last_o_seat == new
    if played_each_other or room.x_seat == room.o_seat == new:
        _start_afresh(room)
    else:
        room.revise_quietly()


def erase(room: Room, player_id: str, stand_in: str) -> None:
    """Leave no trace of a player. Their friend keeps the score, against `stand_in`."""
    if room.mark_of(player_id):
        leave(room, player_id)
    for mark, last in [(Mark.X, room.last_x_seat), (Mark.O, room.last_o_seat)]:
        if last == player_id and not room.seat_of(mark):
            _name(room, mark, "")
    room.last_x_seat = stand_in if room.last_x_seat == player_id else room.last_x_seat
    room.last_o_seat = stand_in if room.last_o_seat == player_id else room.last_o_seat
    room.revise_quietly()


def _start_afresh(room: Room) -> None:
    """Reset the room, with one seat taken at most. Nobody wins or loses by it."""
    if not room.free_mark:
        _seat(room, Mark.O, "")
    for mark in Mark:
        if not room.seat_of(mark):
            _name(room, mark, "")
    room.last_x_seat = room.last_o_seat = room.unseen_by = ""
    room.x_wins = room.o_wins = room.draws = 0
    _begin_game(room, is_rematch=False)
    _record(room, Event.CREATED, Mark.X)


def _seated(room: Room, player_id: str) -> Mark:
    if mark := room.mark_of(player_id):
        return mark
    if room.open_mark:
        raise RefusalError(JOIN_FIRST)
    raise RefusalError(_("You are watching. Only the two players can do that."))


def require_seen(room: Room, seen: int, since: int) -> None:
    """Refuse a page that is older than the revision `since`."""
    if not since <= seen <= room.revision:
        raise RefusalError(OUT_OF_DATE)


def _require_offer(room: Room, by: Mark) -> None:
    if not room.latest_is(Event.OFFERED_REMATCH, by):
        raise RefusalError(_("That offer is no longer open."))


def _seated_pair(room: Room, player_id: str, seen: int, since: int) -> Mark:
    mark = _seated(room, player_id)
    require_seen(room, seen, since)
    if room.free_mark:
        raise RefusalError(GAME_OVER if room.group else WAIT_FOR_A_FRIEND)
    return mark


def _playing(room: Room, player_id: str, seen: int, since: int) -> Mark:
    mark = _seated_pair(room, player_id, seen, since)
    if room.outcome:
        raise RefusalError(GAME_OVER)
    return mark


def _asked_for_takeback(room: Room, player_id: str, seen: int) -> Mark:
    mark = _playing(room, player_id, seen, since=room.event_revision)
    if not room.latest_is(Event.ASKED_TAKEBACK, mark.other):
        raise RefusalError(_("Nobody has asked you for a takeback."))
    return mark


def _seat(room: Room, mark: Mark, player_id: str) -> None:
    setattr(room, f"{mark.lower()}_seat", player_id)


def _name(room: Room, mark: Mark, name: str) -> None:
    setattr(room, f"{mark.lower()}_name", name)


def _begin_game(room: Room, *, is_rematch: bool) -> None:
    room.is_rematch = is_rematch
    room.moves = room.resigned = room.have_acted = ""
    room.began_at_revision = room.revision + 1


def _concede(room: Room, mark: Mark) -> None:
    room.resigned = mark
    _count_result(room, ended_by=mark)


def _count_result(room: Room, ended_by: Mark) -> None:
    if outcome := room.outcome:
        room.unseen_by = ended_by.other
        room.has_finished_game = True
        room.x_wins += outcome.winner is Mark.X
        room.o_wins += outcome.winner is Mark.O
        room.draws += outcome.winner is None


def _record(room: Room, event: Event, actor: Mark) -> None:
    """Make this the room's latest event, under a new revision."""
    room.event, room.actor = event, actor
    room.have_acted = room.have_acted.replace(actor, "") + actor
    room.unseen_by = room.unseen_by.replace(actor, "")
    room.revision += 1
    room.quiet_revisions = 0
