"""A room as one viewer sees it."""

import time
from dataclasses import replace

from django.http import HttpRequest
from django.utils.translation import gettext as _

from games.board import wording
from games.board.cached_parts import Control, Entry
from games.board.screen import Role, Screen
from games.board.viewpoint import Versus, Viewpoint
from games.core.board import Mark
from games.online import messages
from games.online.buttons import LEAVING, Action
from games.online.forms import ticket
from games.online.models import Event, Room
from games.players.models import PastGame
from games.web.links import reachable_link


def context(
    request: HttpRequest,
    seat: str,
    room: Room,
    asking: Action | None = None,
    seen: int | None = None,
) -> dict[str, object]:
    """`asking` is the final action that the viewer is being asked to confirm.

    `seen` is the revision that the page shows, if this is an update for it.
    """
    mark = room.mark_of(seat)
    shown = _with_what_was_missed(screen(room, mark), room, seat)
    # An update that comes by itself leaves the focus alone.
    takes_focus = seen is None or request.method == "POST"
    moves = [
        Entry(move, False, in_digits=room.variant.grid.lists_digits) for move in room.game.moves
    ]
    is_next_move = room.shows_a_move and seen == room.revision - 1
    return {
        "room": room,
        "mark": mark,
        "ticket": ticket(room.code, room.revision),
        "screen": _with_question(shown, room, mark, asking, takes_focus) if mark else shown,
        "moves": moves,
        "new_move": moves[-1] if is_next_move else None,
        "prompt": messages.prompt(room, seat),
        "people": [
            name
            for each in Mark
            if each is not mark and room.seat_of(each) and (name := room.names.of(each))
        ],
        "invites": messages.invitation(room) if room.free_mark else "",
        "sharing": _sharing(request, room, mark) if mark and not room.awaits(seat) else None,
        "is_new": mark and room.free_mark and not (room.moves or room.outcome),
        "nickname": room.name_of(mark) if mark else request.session.get("name", ""),
        "moved": _age(room.moved_at.timestamp()) if room.moves and room.moved_at else None,
    }


def screen(room: Room, mark: Mark | None) -> Screen:
    """The room for the player of `mark`, or for a watcher."""
    game, coach = room.game, room.variant.coach
    resigned = Mark(room.resigned) if room.resigned else None
    viewpoint = Viewpoint(room.side_played(mark), Versus.ONLINE, resigned, room.get_absolute_url())
    message, postscript = messages.message(room, mark)
    return Screen(
        game,
        status=messages.status(room, mark),
        message=message,
        postscript=postscript,
        spoken=coach.announcement(game, game.length - 1, room.names) if room.shows_a_move else "",
        halted=room.turn is None,
        resigned=resigned,
        plays=(mark,) if mark else (),
        viewpoint=viewpoint,
        roles={each: role for each in Mark if (role := _role(room, each, mark))},
        doubtful=tuple(move.square for move in room.moves_to_take_back),
        ending=messages.ending(room, mark) if room.outcome else None,
        score=_score(room, mark),
        refusal=messages.why_no_move(room, mark),
        offers=_answers(room, mark) if mark else (),
        controls=_controls(room, mark),
        revision=str(room.revision),
        names=_names(room, mark),
        first=_first(room),
        submits=bool(mark or not room.free_mark),
    )


def _sharing(request: HttpRequest, room: Room, mark: Mark) -> dict[str, object] | None:
    """The link and the words to send, while the viewer waits for someone."""
    if room.free_mark:
        text = messages.invitation(room)
    elif room.turn or room.latest_is(Event.OFFERED_REMATCH, mark):
        text = messages.reminder(room, mark)
    else:
        return None
    return {"address": reachable_link(request, room.get_absolute_url()), "text": text}


def _age(moment: float) -> dict[str, object]:
    return {"seconds": str(int(time.time() - moment)), "words": wording.time_since(moment)}


def _with_what_was_missed(shown: Screen, room: Room, seat: str) -> Screen:
    """How the last game ended, which the room itself no longer shows."""
    played = PastGame.objects.filter(player=seat, room=room.code).newest_first()
    if room.may_have_missed_ending(seat) and (past := played.first()):
        postscript = messages.turn(room) if shown.playable else shown.postscript
        return replace(shown, message=messages.last_game(past), postscript=postscript)
    return shown


def _with_question(
    shown: Screen, room: Room, mark: Mark, asking: Action | None, takes_focus: bool
) -> Screen:
    if asking is Action.RESIGN and room.turn:
        question = messages.cost_of_resigning(room, mark)
    elif asking in LEAVING:
        question = messages.cost_of_leaving(room)
        asking = Action.LEAVE if room.leaving_loses else Action.FREE_SEAT
    else:
        return shown
    controls = (Control(asking, primary=True), Control(Action.CANCEL, takes_focus=takes_focus))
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


def _names(room: Room, own: Mark | None) -> dict[Mark, str]:
    names = {mark: room.name_of(mark) for mark in Mark if room.seat_of(mark)}
    if own and names[own] == names.get(own.other):
        del names[own]  # "you" tells them apart
    return names


def _first(room: Room) -> Mark:
    """Each rematch swaps the sides, and a watcher's score stays in its place."""
    earlier_games = room.x_wins + room.o_wins + room.draws - bool(room.outcome)
    return Mark.O if earlier_games % 2 and not room.free_mark else Mark.X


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
    return (Control(Action.ASK_TAKEBACK, enabled=can_ask),)
