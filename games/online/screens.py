"""A room as one viewer sees it."""

import time
from dataclasses import replace

from django.http import HttpRequest
from django.utils.translation import gettext as _

from games.board import endings, wording
from games.board.cached_parts import Control
from games.board.pictures import Thumbnail
from games.board.screen import Role, Screen
from games.board.viewpoint import Versus, Viewpoint
from games.core.board import Mark
from games.online import messages, rooms
from games.online.buttons import LEAVING, Action
from games.online.forms import ticket
from games.online.models import Event, Room
from games.web.links import reachable_link


def context(
    request: HttpRequest, seat: str, room: Room, asking: Action | None = None
) -> dict[str, object]:
    """`asking` is the final action that the viewer is being asked to confirm."""
    mark = room.mark_of(seat)
    shown = _with_what_was_missed(screen(room, mark), room, seat)
    return {
        "room": room,
        "mark": mark,
        "ticket": ticket(room.code, room.revision),
        "screen": _with_question(shown, room, asking) if mark else shown,
        "moves": [wording.list_entry(move) for move in room.game.moves],
        "prompt": messages.prompt(room, seat),
        "invitation": reachable_link(request, room.get_absolute_url())
        if mark and room.free_mark
        else None,
        "moved": _age(room.moved_at.timestamp()) if room.moves and room.moved_at else None,
    }


def screen(room: Room, mark: Mark | None) -> Screen:
    """The room for the player of `mark`, or for a watcher."""
    game, moved = room.game, room.event in (Event.MOVED, Event.MOVED_INSTEAD)
    resigned = Mark(room.resigned) if room.resigned else None
    viewpoint = Viewpoint(room.side_played(mark), Versus.ONLINE, resigned, room.get_absolute_url())
    message, postscript = messages.message(room, mark)
    return Screen(
        game,
        status=messages.status(room, mark),
        message=message,
        postscript=postscript,
        spoken=wording.announcement(game.moves[-1:]) if moved else "",
        halted=room.turn is None,
        resigned=resigned,
        plays=(mark,) if mark else (),
        viewpoint=viewpoint,
        roles={each: role for each in Mark if (role := _role(room, each, mark))},
        doubtful=tuple(move.square for move in room.moves_to_take_back),
        ending=endings.tell(game, viewpoint.side) if game.board.outcome else None,
        score=_score(room, mark),
        refusal=messages.why_no_move(room, mark),
        offers=_answers(room, mark) if mark else (),
        controls=_controls(room, mark),
        revision=str(room.revision),
    )


def listing(room: Room, seat: str) -> dict[str, object]:
    """A room in the lobby's list."""
    mark = room.mark_of(seat)
    if room.awaits(seat):
        state = messages.prompt(room, seat)
    elif room.turn:
        state = _("Your friend’s turn")
    elif room.outcome:
        state = wording.result(room.outcome.winner, room.side_played(mark))
    else:
        state = messages.status(room, mark)
    return {
        "room": room,
        "state": state,
        "awaits": room.awaits(seat),
        "age": wording.time_since(room.touched_at.timestamp()),
        "picture": Thumbnail(room.game.board),
    }


def _age(moment: float) -> dict[str, object]:
    return {"seconds": str(int(time.time() - moment)), "words": wording.time_since(moment)}


def _with_what_was_missed(shown: Screen, room: Room, seat: str) -> Screen:
    """What the room itself no longer shows: where the seat went, or how the last game ended."""
    if rooms.seat_has_moved(room, seat):
        # Join would seat them against themselves.
        shown = replace(
            shown, controls=tuple(each._replace(primary=False) for each in shown.controls)
        )
        if room.outcome:
            return replace(shown, postscript=messages.seat_moved())
        way_back = _("A code from there brings it back.")
        return replace(shown, message=messages.seat_moved(), postscript=way_back)
    if room.may_have_missed_ending(seat) and (game := room.finishedgame_set.of_seat(seat).first()):
        return replace(shown, message=messages.last_game(game, seat))
    return shown


def _with_question(shown: Screen, room: Room, asking: Action | None) -> Screen:
    if asking is Action.RESIGN and room.turn:
        question = _("Resign this game? It counts as a win for your friend.")
    elif asking in LEAVING:
        question = messages.cost_of_leaving(room)
        asking = Action.LEAVE if room.leaving_loses else Action.FREE_SEAT
    else:
        return shown
    controls = (Control(asking, primary=True), Control(Action.CANCEL))
    asked = room.event == Event.ASKED_TAKEBACK  # its words must not stand over this Yes
    return replace(
        shown,
        message=question,
        postscript=_("A takeback request is waiting. Cancel to see it.") if asked else "",
        ending=None,
        offers=(),
        controls=controls,
    )


def _score(room: Room, mark: Mark | None) -> dict[Mark | None, int]:
    """The last pair's: a newcomer has none, and one who has changed seats takes it along."""
    played = room.side_played(mark)
    if room.free_mark and not played:
        return {}
    x, o = (Mark.X, Mark.O) if played is mark else (Mark.O, Mark.X)
    return {x: room.x_wins, None: room.draws, o: room.o_wins}


def _role(room: Room, mark: Mark, own: Mark | None) -> Role | None:
    if mark is own:
        return Role.YOU
    if not room.seat_of(mark):
        return Role.FREE
    return Role.FRIEND if own else None


def _answers(room: Room, mark: Mark) -> tuple[Control, ...]:
    if room.latest_is(Event.ASKED_TAKEBACK, mark.other):
        return Control(Action.ACCEPT, primary=True), Control(Action.DECLINE)
    if room.event == Event.OFFERED_REMATCH:
        return (Control(Action.WITHDRAW if room.actor == mark else Action.DECLINE_REMATCH),)
    return ()


def _controls(room: Room, mark: Mark | None) -> tuple[Control, ...]:
    if mark is None:
        return (Control(Action.JOIN, primary=True),) if room.free_mark else ()
    if room.free_mark:
        return ()
    if room.outcome:
        offered = room.latest_is(Event.OFFERED_REMATCH, mark)
        return (Control(Action.REMATCH, enabled=not offered, primary=not offered),)
    can_ask = room.game.has_move_by(mark) and room.event != Event.ASKED_TAKEBACK
    return Control(Action.ASK_TAKEBACK, enabled=can_ask), Control(Action.ASK_TO_RESIGN)
