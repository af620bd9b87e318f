"""A room as one viewer sees it."""

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from games import wording
from games.core.board import Mark
from games.core.game import Game
from games.online.models import Event, Room
from games.parts import Control
from games.screen import Screen

NEWS = {
    Event.JOINED: gettext_lazy("%(mark)s has joined."),
    Event.ASKED_TAKEBACK: gettext_lazy("%(mark)s asks to take back a move."),
    Event.ACCEPTED_TAKEBACK: gettext_lazy("%(mark)s agreed to the takeback."),
    Event.DECLINED_TAKEBACK: gettext_lazy("%(mark)s declined the takeback."),
    Event.RESIGNED: gettext_lazy("%(mark)s resigned."),
    Event.LEFT: gettext_lazy("%(mark)s left the room."),
    Event.OFFERED_REMATCH: gettext_lazy("%(mark)s offers a rematch."),
    Event.ACCEPTED_REMATCH: gettext_lazy("Rematch! The sides are swapped."),
}


def screen(room: Room, mark: Mark | None) -> Screen:
    """The room for the player of `mark`, or for a watcher."""
    game, latest = room.game, news(room)
    invited = room.free_mark and not mark  # to a new game, not to what is left of the last
    return Screen(
        Game() if invited else game,
        status=status(room, mark),
        news=latest,
        spoken=latest or wording.announcement(game.moves[-1:]),
        halted=room.turn is None,
        resigned=Mark(room.resigned) if room.resigned and not invited else None,
        plays=(mark,) if mark else (),
        roles={each: _role(room, each, mark) for each in Mark},
        controls=_controls(room, mark),
        revision=str(room.revision),
    )


def news(room: Room) -> str:
    """The latest event, unless it is a move."""
    return NEWS.get(Event(room.event), "") % {"mark": room.actor}


def status(room: Room, mark: Mark | None) -> str:
    if room.free_mark and not mark:
        return _("You are invited to play")
    if room.outcome:
        return wording.ending(room.outcome.winner)
    return _("Waiting for a friend…") if room.free_mark else wording.status(room.game.board)


def _role(room: Room, mark: Mark, own: Mark | None) -> str:
    if mark is own:
        return "you"
    if not (room.x_seat if mark is Mark.X else room.o_seat):
        return "free"
    return "friend" if own else ""


def _controls(room: Room, mark: Mark | None) -> tuple[Control, ...]:
    if mark is None:
        return (Control("join", primary=True),) if room.free_mark else ()
    if room.free_mark:
        return ()
    if room.outcome:
        offered = room.latest_is(Event.OFFERED_REMATCH, mark)
        return (Control("rematch", enabled=not offered, primary=not offered),)
    resign = Control("resign")
    if room.latest_is(Event.ASKED_TAKEBACK, mark.other):
        return (
            Control("accept", primary=True),
            Control("decline"),
            resign,
        )
    can_ask = room.game.has_move_by(mark) and room.event != Event.ASKED_TAKEBACK
    return Control("takeback", enabled=can_ask), resign
