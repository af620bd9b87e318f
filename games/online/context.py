"""The context of online/room.html. `mark` is the viewer's, or None for a watcher."""

from typing import NamedTuple

from django.http import HttpRequest
from django.urls import reverse
from django.utils.translation import gettext as _

from games.board.components import (
    BoardContext,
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
from games.board.variants import Versus, Viewpoint
from games.board.wording import join_sentences
from games.core.board import Mark
from games.core.solver import Result
from games.live.models import checksum
from games.live.topics import Topic
from games.online import commentary
from games.online.actions import LEAVING, RoomAction
from games.online.models import Event, Room
from games.players.models import PastGame, friend_slug
from games.players.saving import PlayerRequest
from games.web.i18n import Age, age
from games.web.links import ShareableUrl, shareable_url


class Sharing(NamedTuple):
    address: ShareableUrl
    text: str


class Viewer(NamedTuple):
    """Whom a page was drawn for. Its topic carries this as its `detail`, for the next update."""

    mark: Mark | None
    asking: RoomAction | None

    def __str__(self) -> str:
        return f"{self.mark or ''},{self.asking or ''}"

    @classmethod
    def parse(cls, text: str) -> "Viewer":
        mark, asking = text.split(",")
        return cls(Mark(mark) if mark else None, RoomAction(asking) if asking else None)


class RoomContext(BoardContext):
    room: Room
    mark: Mark | None  # the viewer's, or None for a watcher
    topic: Topic
    scoreboard: Scoreboard
    buttons: tuple[Button, ...]
    is_asking: bool  # the commentary is a question, and the buttons are its answers
    moves: list[Step]
    new_move: Step | None  # if it is all that the page's list lacks
    last_played: Age | None
    finished: PastGame | None  # for board/findings.html
    sharing: Sharing | None
    group_url: str
    our_games_url: str
    our_games_in_row: bool  # with the buttons, rather than in the fold
    nickname: str
    title: str
    preview_title: str
    description: str


def room_context(
    request: PlayerRequest,
    room: Room,
    asking: RoomAction | None = None,
    seen: int | None = None,
    *,
    from_poll: bool = False,
) -> RoomContext:
    """The room as this player sees it.

    `asking` is the final action that they are to confirm. `seen` is the revision that the page
    shows, if this is an update for it. One that comes `from_poll` leaves the focus alone.
    """
    player_id = request.session.player.id
    mark = room.mark_of(player_id)
    ending = commentary.ending(room, mark)
    said, buttons = _commentary(room, player_id, ending), _buttons(room, mark)
    to_confirm = _to_confirm(room, asking) if mark else None
    if mark and to_confirm:
        said = _with_question(said, room, mark, to_confirm)
        buttons = (
            Button(to_confirm, primary=True),
            Button(RoomAction.CANCEL, takes_focus=not from_poll),
        )
    moves = [
        Step(move, False, in_digits=room.variant.grid.lists_digits) for move in room.game.moves
    ]
    topic = Topic("game", checksum(room.code), key=room.code, version=str(room.revision))
    return RoomContext(
        variant=room.variant,
        diagram=_diagram(room, mark, ending),
        commentary=said,
        room=room,
        mark=mark,
        topic=topic._replace(detail=str(Viewer(mark, to_confirm))),
        scoreboard=_scoreboard(room, mark),
        buttons=buttons,
        is_asking=bool(to_confirm),
        moves=moves,
        new_move=moves[-1] if room.shows_a_move and seen == room.revision - 1 else None,
        last_played=age(room.moved_at) if room.moves and room.moved_at else None,
        finished=None if to_confirm else _own_record(room, player_id),
        sharing=_sharing(request, room, mark) if mark and not room.awaits(player_id) else None,
        group_url=room.group_url if mark else "",  # a watcher may not know its code
        our_games_url=_our_games_url(room, mark) if mark else "",
        our_games_in_row=not room.group and buttons == (Button(RoomAction.REMATCH, primary=True),),
        nickname=room.name_of(mark) if mark else request.session.get("name", ""),
        title=commentary.title(room, player_id),
        preview_title=commentary.preview_title(room),
        description=commentary.description(room),
    )


def _scoreboard(room: Room, own: Mark | None) -> Scoreboard:
    """The players and the last pair's score, which follows them to other seats."""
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
    """The mark to show on the left, so that the score stays put when a rematch swaps the sides."""
    earlier_games = room.x_wins + room.o_wins + room.draws - bool(room.outcome)
    return Mark.O if earlier_games % 2 and not room.free_mark else Mark.X


def _diagram(room: Room, mark: Mark | None, ending: EndingSummary | None) -> Diagram:
    return Diagram(
        room.game,
        Input(
            marks=(mark,) if mark and room.turn else (),
            refusal=commentary.why_no_move(room, mark),
            # Beside the field for a name, Enter would otherwise press a square.
            submits=bool(mark or not room.open_mark),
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


def _commentary(room: Room, player_id: str, ending: EndingSummary | None) -> Commentary:
    mark, game, coach = room.mark_of(player_id), room.game, room.variant.coach
    message, detail = commentary.message(room, mark, ending)
    if room.may_have_missed_ending(player_id) and (past := _last_game(room, player_id)):
        detail = commentary.last_game(past)
    is_settled = room.outcome or room.event == Event.ASKED_TAKEBACK
    move = coach.announcement(game, game.length - 1, room.names) if room.shows_a_move else ""
    guidance = coach.guidance(game) if mark and room.turn is mark else ""
    return Commentary(
        commentary.status(room, mark),
        message,
        detail,
        (review_link(_review_url(room, mark)),) if ending and room.moves else (),
        offers_rules=bool(room.variant.grid.rules and not is_settled),
        announcement=join_sentences(move, "" if guidance in detail else guidance),
    )


def _last_game(room: Room, player_id: str) -> PastGame | None:
    return PastGame.objects.filter(player=player_id, room=room.code).newest_first().first()


def _own_record(room: Room, player_id: str) -> PastGame | None:
    """The viewer's row for the ending shown, if its review has more to say."""
    if room.variant.is_estimated and room.outcome and room.side_played(room.mark_of(player_id)):
        past = _last_game(room, player_id)
        return past if past and past.moves and past.moves == room.moves else None
    return None


def _to_confirm(room: Room, asking: RoomAction | None) -> RoomAction | None:
    """The final action that was asked for, as far as it still applies."""
    if asking in LEAVING:
        return RoomAction.LEAVE if room.leaving_loses else RoomAction.FREE_SEAT
    return asking if asking is RoomAction.RESIGN and room.turn else None


def _with_question(said: Commentary, room: Room, mark: Mark, action: RoomAction) -> Commentary:
    question, cost = commentary.question(room, mark, resigns=action is RoomAction.RESIGN)
    # An open request is hidden, as its words must not stand over this Yes.
    is_asked = room.event == Event.ASKED_TAKEBACK
    waiting = _("A takeback request is waiting. Cancel to see it.") if is_asked else ""
    return Commentary(
        said.status,
        question,
        join_sentences(cost, waiting),
        announcement=said.announcement,
    )


def _buttons(room: Room, mark: Mark | None) -> tuple[Button, ...]:
    """The buttons that the viewer can use now."""
    if room.free_mark or mark is None:
        return (Button(RoomAction.JOIN, primary=True),) if room.open_mark and not mark else ()
    if room.latest_is(Event.ASKED_TAKEBACK, mark.other):
        return Button(RoomAction.ACCEPT, primary=True), Button(RoomAction.DECLINE)
    if not room.outcome:
        can_ask = room.game.has_move_by(mark) and room.event != Event.ASKED_TAKEBACK
        return (Button(RoomAction.ASK_TAKEBACK),) if can_ask else ()
    if room.latest_is(Event.OFFERED_REMATCH, mark):
        return (Button(RoomAction.WITHDRAW),)
    if room.latest_is(Event.OFFERED_REMATCH, mark.other):
        return Button(RoomAction.REMATCH, primary=True), Button(RoomAction.DECLINE_REMATCH)
    return (Button(RoomAction.REMATCH, primary=True),)


def _review_url(room: Room, mark: Mark | None) -> str:
    resigned = Mark(room.resigned) if room.resigned else None
    viewpoint = Viewpoint(room.side_played(mark), Versus.ONLINE, resigned, room.get_absolute_url())
    return room.variant.review_url(room.game, viewpoint)


def _our_games_url(room: Room, mark: Mark) -> str:
    """History, filtered to the friend who sits here or last did, once the two have a game there."""
    played = room.side_played(mark)
    last_friend = {Mark.X: room.last_o_seat, Mark.O: room.last_x_seat}[played] if played else ""
    friend = room.seat_of(mark.other) or last_friend
    if friend and (room.x_wins or room.o_wins or room.draws):
        return reverse("history", query={"opponent": friend_slug(friend)})
    return ""


def _sharing(request: HttpRequest, room: Room, mark: Mark) -> Sharing | None:
    """The link and the words to send, while the viewer waits for someone."""
    if room.open_mark:
        text = commentary.invitation(room)
    elif room.turn or room.latest_is(Event.OFFERED_REMATCH, mark):
        text = commentary.reminder(room, mark)
    else:
        return None
    return Sharing(shareable_url(request, room.get_absolute_url()), text)
