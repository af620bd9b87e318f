"""What the state of a room means for one viewer. `mark` is theirs, or None for a watcher."""

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from games.board import coach, endings, wording
from games.core.board import Mark
from games.online.models import Event, FinishedGame, Room

# The latest event: for whoever caused it, for their friend, and for a watcher.
NEWS: dict[Event, tuple[object, ...]] = {
    Event.JOINED: (
        gettext_lazy("You have joined as %(mark)s."),
        gettext_lazy("Your friend has joined."),
        gettext_lazy("%(mark)s has joined."),
    ),
    Event.ASKED_TAKEBACK: (
        gettext_lazy("You asked to take back: %(moves)s."),
        gettext_lazy("Your friend asks to take back: %(moves)s."),
        gettext_lazy("%(mark)s asks to take back: %(moves)s."),
    ),
    Event.ACCEPTED_TAKEBACK: (
        gettext_lazy("You agreed to the takeback."),
        gettext_lazy("Your friend agreed to the takeback."),
        gettext_lazy("%(mark)s agreed to the takeback."),
    ),
    Event.DECLINED_TAKEBACK: (
        gettext_lazy("You declined the takeback."),
        gettext_lazy("Your friend declined the takeback."),
        gettext_lazy("%(mark)s declined the takeback."),
    ),
    Event.MOVED_INSTEAD: (
        gettext_lazy("You played on, so there is no takeback."),
        gettext_lazy("Your friend played on, so there is no takeback."),
        gettext_lazy("%(mark)s played on, so there is no takeback."),
    ),
    Event.LEFT: (
        "",
        gettext_lazy("Your friend left the room."),
        gettext_lazy("%(mark)s left the room."),
    ),
    Event.OFFERED_REMATCH: (
        gettext_lazy("You offered a rematch."),
        gettext_lazy("Your friend offers a rematch."),
        gettext_lazy("%(mark)s offers a rematch."),
    ),
    Event.DECLINED_REMATCH: (
        gettext_lazy("You declined the rematch."),
        gettext_lazy("Your friend declined the rematch."),
        gettext_lazy("%(mark)s declined the rematch."),
    ),
    Event.WITHDREW_REMATCH: (
        gettext_lazy("You withdrew your offer."),
        gettext_lazy("Your friend withdrew the offer."),
        gettext_lazy("%(mark)s withdrew the offer."),
    ),
    Event.ACCEPTED_REMATCH: (gettext_lazy("Rematch! The sides are swapped."),) * 3,
}


def status(room: Room, mark: Mark | None) -> str:
    if room.outcome:
        return wording.ending(room.outcome.winner)
    if room.free_mark:
        return _("Waiting for a friend…") if mark else _("You are invited to play")
    return wording.status(room.game.board)


def message(room: Room, mark: Mark | None) -> tuple[str, str]:
    """Two lines: how things stand, and what has just happened."""
    if room.event == Event.ASKED_TAKEBACK:
        return news(room, mark), ""
    if room.free_mark and not mark:
        join = _("Press “Join” to play as %(mark)s.") % {"mark": room.free_mark}
        return (_ending(room, None), join) if room.outcome else (join, _("You need no account."))
    if room.outcome:
        return _ending(room, room.side_played(mark)), news(room, mark)
    if room.free_mark:
        return _("Send the link to a friend."), news(room, mark) if room.event == Event.LEFT else ""
    if mark is None:
        return _("You are watching."), news(room, mark)
    return "" if room.turn is mark else _("Waiting for your friend"), news(room, mark)


def why_no_move(room: Room, mark: Mark | None) -> str:
    """Unless it is the viewer's turn, or the game is over."""
    if room.outcome or (mark and room.turn is mark):
        return ""
    return _("It is not your turn.") if mark and room.turn else message(room, mark)[0]


def news(room: Room, mark: Mark | None) -> str:
    """The latest event, unless the board or the ending already tells of it."""
    own, friends, watchers = NEWS.get(Event(room.event), ("", "", ""))
    sentence = watchers if mark is None else own if room.actor == mark else friends
    moves = [f"{move.mark} {wording.PLACES[move.square]}" for move in room.moves_to_take_back]
    return str(sentence) % {"mark": room.actor, "moves": ", ".join(moves)}


def prompt(room: Room, seat: str) -> str:
    """What the other player is waiting for from this one, if anything."""
    if not room.awaits(seat):
        return ""
    mark = room.mark_of(seat)
    return _("Your turn") if room.turn is mark else news(room, mark)


def seat_moved() -> str:
    return _("Your seat has moved to your other device.")


def last_game(game: FinishedGame, seat: str) -> str:
    """For someone who may have been away when it ended."""
    winner = game.outcome and game.outcome.winner
    if winner is None:
        return _("Your last game was a draw.")
    if winner is not game.mark_of(seat):
        return _("You lost your last game.")
    if game.resigned:
        return _("You won your last game: your friend resigned.")
    return _("You won your last game.")


def cost_of_leaving(room: Room) -> str:
    if room.leaving_loses:
        return _("Leave the room? You lose this game and give up your seat.")
    return _("Leave the room? You give up your seat, and anyone with the link can take it.")


def _ending(room: Room, side: Mark | None) -> str:
    if not room.resigned:
        return endings.tell(room.game, side).sentence
    if side and side != room.resigned:
        return _("You won: your friend resigned.")
    return coach.resignation(Mark(room.resigned), side)
