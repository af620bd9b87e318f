"""A room for one viewer, as online/room.html shows it. `mark` is theirs, or None for a watcher."""

from django.http import HttpRequest
from django.urls import reverse
from django.utils.translation import gettext as _

from games.board.components import (
    Button,
    Commentary,
    Contestant,
    Role,
    Scoreboard,
    Step,
    review_link,
)
from games.board.diagram import Annotations, Diagram, Input, Mood
from games.board.explanations import EndingSummary
from games.board.variants.base import Versus, Viewpoint
from games.board.wording import join_sentences
from games.core.board import Mark
from games.core.solver import Result
from games.live.models import checksum
from games.live.topics import Topic
from games.online import messages
from games.online.buttons import LEAVING, Action
from games.online.models import Event, Room
from games.players.models import PastGame, friend_slug
from games.web.i18n import age
from games.web.links import shareable_url


def context(
    request: HttpRequest,
    seat: str,
    room: Room,
    asking: Action | None = None,
    seen: int | None = None,
) -> dict[str, object]:
    """Describe the page.

    `asking` is the final action that the viewer is to confirm. `seen` is the revision that the
    page shows, if this is an update for it.
    """
    mark = room.mark_of(seat)
    ending = messages.ending(room, mark)
    in_digits = room.variant.grid.lists_digits
    moves = [Step(move, False, in_digits=in_digits) for move in room.game.moves]
    is_next_move = room.shows_a_move and seen == room.revision - 1
    commentary, buttons = _commentary(room, seat, ending), _buttons(room, mark)
    # An update that comes by itself leaves the focus alone.
    takes_focus = seen is None or request.method == "POST"
    to_confirm = _to_confirm(room, asking) if mark else None
    if mark and to_confirm:
        commentary = _with_question(commentary, room, mark, to_confirm)
        cancel = Button(Action.CANCEL, takes_focus=takes_focus)
        buttons = Button(to_confirm, primary=True), cancel
    viewer = f"{mark or ''},{to_confirm or ''}"  # for views.py, when it updates this page
    return {
        "room": room,
        "mark": mark,
        "variant": room.variant,
        "topic": Topic("game", checksum(room.code), room.code, str(room.revision), viewer),
        "scoreboard": _scoreboard(room, mark),
        "diagram": _diagram(room, mark, ending),
        "commentary": commentary,
        "finished": None if to_confirm else _own_record(room, seat),
        "is_asking": bool(to_confirm),
        "buttons": buttons,
        "group_url": group_url(room) if mark else "",  # a watcher may not know its code
        "has_space_for_a_link": not (room.turn or len(buttons) > 1),
        "our_games_in_row": not room.group and buttons == (Button(Action.REMATCH, primary=True),),
        "our_games": _our_games(room, mark) if mark else "",
        "moves": moves,
        "new_move": moves[-1] if is_next_move else None,
        "title": messages.title(room, seat),
        "preview_title": messages.invitation(room)
        if room.open_mark
        else messages.title(room, None),
        "description": messages.description(room),
        "sharing": _sharing(request, room, mark) if mark and not room.awaits(seat) else None,
        "is_new": mark and room.open_mark and not (room.moves or room.outcome),
        "nickname": room.name_of(mark) if mark else request.session.get("name", ""),
        "moved": age(room.moved_at) if room.moves and room.moved_at else None,
    }


def group_url(room: Room) -> str:
    return room.group and reverse("group", args=[room.group])


def _scoreboard(room: Room, own: Mark | None) -> Scoreboard:
    """The score is the last pair's: a newcomer has none, and it follows a change of seats."""
    played = room.side_played(own)
    has_score = bool(played or not room.free_mark)
    wins = (room.x_wins, room.o_wins) if played is own else (room.o_wins, room.x_wins)
    x, o = (
        Contestant(
            mark,
            _role(room, mark, own),
            won if has_score else None,
            room.name_of(mark) if room.seat_of(mark) else "",
        )
        for mark, won in zip(Mark, wins, strict=True)
    )
    left, right = (x, o) if (own or _first_for_a_watcher(room)) is Mark.X else (o, x)
    return Scoreboard(left, right, room.turn, room.draws if has_score else None)


def _role(room: Room, mark: Mark, own: Mark | None) -> Role | None:
    if mark is own:
        return Role.YOU
    if not room.seat_of(mark):
        return Role.PLAYER if room.group else Role.FREE
    if room.name_of(mark):
        return None
    return Role.FRIEND if own or room.free_mark else Role.PLAYER


def _first_for_a_watcher(room: Room) -> Mark:
    """Each rematch swaps the sides, and a watcher's score stays in its place."""
    earlier_games = room.x_wins + room.o_wins + room.draws - bool(room.outcome)
    return Mark.O if earlier_games % 2 and not room.free_mark else Mark.X


def _diagram(room: Room, mark: Mark | None, ending: EndingSummary | None) -> Diagram:
    return Diagram(
        room.game,
        Input(
            marks=(mark,) if mark and room.turn else (),
            refusal=messages.why_no_move(room, mark),
            submits=bool(mark or not room.open_mark),  # else Enter in the name would press a square
        ),
        (Annotations.of_ending(ending) if ending else Annotations())._replace(
            doubtful=tuple(move.square for move in room.moves_to_take_back),
            open_boards=room.turn is not None,
        ),
        _mood(room, room.side_played(mark)),
    )


def _mood(room: Room, side: Mark | None) -> Mood | None:
    if room.outcome is None:
        return None
    if room.resigned and not side:
        return Mood(Result.DRAW)  # nothing to cheer, least of all for the one who left
    return Mood.of(room.outcome, side, is_earned=bool(side and not room.resigned))


def _commentary(room: Room, seat: str, ending: EndingSummary | None) -> Commentary:
    mark, game, coach = room.mark_of(seat), room.game, room.variant.coach
    message, detail = messages.message(room, mark, ending)
    if room.may_have_missed_ending(seat) and (past := _last_game(room, seat)):
        detail = messages.last_game(past)
    is_settled = room.outcome or room.event == Event.ASKED_TAKEBACK
    move = coach.announcement(game, game.length - 1, room.names) if room.shows_a_move else ""
    guidance = coach.guidance(game) if mark and room.turn is mark else ""
    return Commentary(
        messages.status(room, mark),
        message,
        detail,
        (review_link(_review_url(room, mark)),) if ending and room.moves else (),
        offers_rules=bool(room.variant.grid.rules and not is_settled),
        announcement=join_sentences(move, "" if guidance in detail else guidance),
    )


def _last_game(room: Room, seat: str) -> PastGame | None:
    return PastGame.objects.filter(player=seat, room=room.code).newest_first().first()


def _own_record(room: Room, seat: str) -> PastGame | None:
    """Of the ending that the viewer is shown, if its review has more to say."""
    if room.variant.is_estimated and room.outcome and room.side_played(room.mark_of(seat)):
        past = _last_game(room, seat)
        return past if past and past.moves and past.moves == room.moves else None
    return None


def _to_confirm(room: Room, asking: Action | None) -> Action | None:
    """What was asked for, as far as it still applies."""
    if asking in LEAVING:
        return Action.LEAVE if room.leaving_loses else Action.FREE_SEAT
    return asking if asking is Action.RESIGN and room.turn else None


def _with_question(commentary: Commentary, room: Room, mark: Mark, action: Action) -> Commentary:
    question, cost = messages.question(room, mark, resigns=action is Action.RESIGN)
    is_asked = room.event == Event.ASKED_TAKEBACK  # its words must not stand over this Yes
    waiting = _("A takeback request is waiting. Cancel to see it.") if is_asked else ""
    return Commentary(
        commentary.status,
        question,
        join_sentences(cost, waiting),
        announcement=commentary.announcement,
    )


def _buttons(room: Room, mark: Mark | None) -> tuple[Button, ...]:
    """Only those that can be used now."""
    if room.free_mark or mark is None:
        return (Button(Action.JOIN, primary=True),) if room.open_mark and not mark else ()
    if room.latest_is(Event.ASKED_TAKEBACK, mark.other):
        return Button(Action.ACCEPT, primary=True), Button(Action.DECLINE)
    if not room.outcome:
        can_ask = room.game.has_move_by(mark) and room.event != Event.ASKED_TAKEBACK
        return (Button(Action.ASK_TAKEBACK),) if can_ask else ()
    if room.latest_is(Event.OFFERED_REMATCH, mark):
        return (Button(Action.WITHDRAW),)
    if room.latest_is(Event.OFFERED_REMATCH, mark.other):
        return Button(Action.REMATCH, primary=True), Button(Action.DECLINE_REMATCH)
    return (Button(Action.REMATCH, primary=True),)


def _review_url(room: Room, mark: Mark | None) -> str:
    resigned = Mark(room.resigned) if room.resigned else None
    viewpoint = Viewpoint(room.side_played(mark), Versus.ONLINE, resigned, room.get_absolute_url())
    return room.variant.review_url(room.game, viewpoint)


def _our_games(room: Room, mark: Mark) -> str:
    """History, filtered to the friend who sits here or last did, once the two have a game there."""
    played = room.side_played(mark)
    last_friend = {Mark.X: room.last_o_seat, Mark.O: room.last_x_seat}[played] if played else ""
    friend = room.seat_of(mark.other) or last_friend
    if friend and (room.x_wins or room.o_wins or room.draws):
        return reverse("history", query={"opponent": friend_slug(friend)})
    return ""


def _sharing(request: HttpRequest, room: Room, mark: Mark) -> dict[str, object] | None:
    """The link and the words to send, while the viewer waits for someone."""
    if room.open_mark:
        text = messages.invitation(room)
    elif room.turn or room.latest_is(Event.OFFERED_REMATCH, mark):
        text = messages.reminder(room, mark)
    else:
        return None
    return {"address": shareable_url(request, room.get_absolute_url()), "text": text}
