"""What the state of a room means for one viewer. `mark` is theirs, or None for a watcher."""

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from games.board import explanations, wording
from games.board.explanations import EndingSummary
from games.board.wording import NAMELESS, Names, bidi_isolate, join_sentences
from games.core.board import Mark
from games.online import rules
from games.online.models import Event, Room
from games.players.models import Ending, PastGame

# The latest event: for whoever caused it, for their friend, and for a watcher or by name.
NEWS: dict[Event, tuple[object, ...]] = {
    Event.JOINED: (
        gettext_lazy("You have joined as %(mark)s."),
        gettext_lazy("Your friend has joined."),
        # Translators: wherever a sentence is about %(mark)s, that is X, O or a player's name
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
    if room.outcome and not room.has_changed_seats:
        return wording.ending(room.outcome.winner)
    if room.is_abandoned:
        return _("Called off")
    if room.free_mark:
        return _("Waiting for a friend…") if mark else _("You are invited to play")
    return wording.status(room.game.board)


def message(room: Room, mark: Mark | None, ending: EndingSummary | None) -> tuple[str, str]:
    """The large line, for how things stand, and the small one, for why."""
    latest = news(room, mark)
    if room.open_mark and not mark:
        note = _("Anyone with the link sees your name.")
        return _welcome(room), join_sentences(_result(room, mark), _offer(room), note)
    if ending and room.outcome:
        return _ending_lines(room, mark, room.outcome.winner, join_sentences(ending.cause, latest))
    if room.free_mark:
        who_left = latest if room.event == Event.LEFT else ""
        what_next = _("Send the link") if room.open_mark else _("This game is over")
        return what_next, _result(room, mark) or who_left
    awaited = room.mark_awaited or room.game.board.turn
    if mark is None:
        return waiting_for(room.names.who(awaited)), join_sentences(_("You are watching."), latest)
    if awaited is not mark:
        return waiting_for(friend(room, mark)), latest
    if room.event == Event.ASKED_TAKEBACK:
        return _("Allow a takeback?"), latest
    guidance = room.variant.coach.guidance(room.game)
    return _("Your turn"), (latest or guidance) if room.moves else join_sentences(latest, guidance)


def _ending_lines(room: Room, mark: Mark | None, winner: Mark | None, why: str) -> tuple[str, str]:
    side = room.side_played(mark)
    if not (mark and room.event == Event.LEFT and room.resigned == room.actor != side):
        return wording.verdict(winner, side, names(room, mark)), why
    if name := friend(room, mark):
        return _("You won!"), _("%(name)s resigned and left the room.") % {"name": name}
    return _("You won!"), _("Your friend resigned and left the room.")


def names(room: Room, mark: Mark | None) -> Names:
    """The names of the two who played. After one has left, only the other sees them."""
    is_known = not room.free_mark or (mark and room.event == Event.LEFT)
    return room.names if is_known else NAMELESS


def friend(room: Room, mark: Mark) -> str:
    """The friend's name, if they have given one."""
    return names(room, mark).of(mark.other)


def waiting_for(name: str) -> str:
    return _("Waiting for %(name)s") % {"name": name} if name else _("Waiting for your friend")


def why_no_move(room: Room, mark: Mark | None) -> str:
    """Why the viewer may not move, or "" if they may or the game is over."""
    if room.outcome or room.is_abandoned or (mark and room.turn is mark):
        return ""
    if room.free_mark:
        return str(rules.WAIT_FOR_A_FRIEND if mark else rules.JOIN_FIRST)
    return _("It is not your turn.") if mark else _("You are watching.")


def news(room: Room, mark: Mark | None) -> str:
    """The latest event, unless the board or the ending already tells of it."""
    if room.event not in NEWS:
        return ""
    own, friends, named = NEWS[Event(room.event)]
    actor = Mark(room.actor)
    name = "" if actor is mark else names(room, mark).of(actor)
    sentence = own if actor is mark else friends if mark and not name else named
    moves = [f"{move.mark} {wording.place(move.square)}" for move in room.moves_to_take_back]
    between = "; " if "," in "".join(moves) else ", "  # a place in Ultimate has a comma of its own
    return str(sentence) % {"mark": name or actor, "moves": between.join(moves)}


def invitation(room: Room) -> str:
    """The sentence in the link's preview, and beside the link when it is shared."""
    name = _host(room)
    named = _("%(name)s invites you to play %(game)s.")
    words = named if name else _("You are invited to play %(game)s.")
    return words % {"name": name, "game": room.variant.in_full}


def preview_title(room: Room) -> str:
    return invitation(room) if room.open_mark else title(room, None)


def description(room: Room) -> str:
    """The second line of the link's preview."""
    words = _("A game of %(game)s between friends. You need no account.")
    return words % {"game": room.variant.in_full}


def reminder(room: Room, mark: Mark) -> str:
    """What the player of `mark` sends with the link to remind their friend."""
    name = room.names.of(mark)
    named = _("%(name)s is waiting for you in a game of %(game)s.")
    words = named if name else _("I am waiting for you in our game of %(game)s.")
    return words % {"name": name, "game": room.variant.in_full}


def prompt(room: Room, player_id: str) -> str:
    """What the other player is waiting for from this one, if anything."""
    if not room.awaits(player_id):
        return ""
    mark = room.mark_of(player_id)
    return _("Your turn") if room.turn is mark else news(room, mark)


def title(room: Room, player_id: str | None) -> str:
    """The tab's title: what this player is to do, or else who is in the room."""
    mark = room.mark_of(player_id) if player_id else None
    awaited = prompt(room, player_id) if player_id else ""
    seated = (room.names.of(each) for each in Mark if each is not mark and room.seat_of(each))
    people = [name for name in seated if name and name not in awaited]
    parts = [awaited, *people] if awaited else [*people, _("Room %(room)s") % {"room": room}]
    return " · ".join([*parts, "Tic-Tac-Toe"])


def last_game(past: PastGame) -> str:
    """The previous game's result, for someone who may have been away when it ended."""
    if past.ending == Ending.DRAWN:
        return _("Your last game was a draw.")
    if past.ending == Ending.LOST:
        return _("You lost your last game.")
    if past.resigned and past.friend_name:
        name = bidi_isolate(past.friend_name)
        return _("You won your last game: %(name)s resigned.") % {"name": name}
    if past.resigned:
        return _("You won your last game: your friend resigned.")
    return _("You won your last game.")


def question(room: Room, mark: Mark, *, resigns: bool) -> tuple[str, str]:
    """The question before resigning or leaving, and what a Yes costs."""
    if resigns and (name := friend(room, mark)):
        return _("Resign this game?"), _("It counts as a win for %(name)s.") % {"name": name}
    if resigns:
        return _("Resign this game?"), _("It counts as a win for your friend.")
    if room.leaving_loses:
        return _("Leave the room?"), _("You lose this game and give up your seat.")
    if room.group:
        return _("Leave the room?"), _("You give up your seat. The standings stay as they are.")
    return _("Leave the room?"), _("You give up your seat, and anyone with the link can take it.")


def ending(room: Room, mark: Mark | None) -> EndingSummary | None:
    """Why the game has ended. None for a newcomer, who finds someone else's game."""
    side, known = room.side_played(mark), names(room, mark)
    if not room.outcome or (room.free_mark and not side):
        return None
    if room.resigned:
        return EndingSummary(explanations.resignation(Mark(room.resigned), side, known))
    return room.variant.coach.ending(room.game, side, names=known)


def _result(room: Room, mark: Mark | None) -> str:
    """The result of a finished game that the viewer did not play, beside a free seat."""
    if room.outcome is None:
        return ""
    played, winner = room.side_played(room.host), room.outcome.winner
    host = {"name": _host(room) or _("Your friend")}
    if winner is None:
        told = wording.ending(None)
    # By name, as the host may have had the other mark in that game.
    elif played is winner and room.resigned:
        told = _("%(name)s won: the other player resigned.") % host
    elif played is winner:
        told = _("%(name)s won this game.") % host
    elif played:
        told = (_("%(name)s resigned.") if room.resigned else _("%(name)s lost this game.")) % host
    elif room.resigned:
        told = explanations.resignation(winner.other, None)
    else:
        told = explanations.won_with(room.outcome.lines[0], winner, None)
    if played or not room.host:
        return told
    lead = _("Two others played this game.") if mark else _("%(name)s joined after this game.")
    return join_sentences(lead % host, told)


def _host(room: Room) -> str:
    """The name of whoever waits beside the free seat."""
    return room.names.of(room.host) if room.host else ""


def _welcome(room: Room) -> str:
    name = _host(room)
    return _("Play against %(name)s") % {"name": name} if name else _("Join the game")


def _offer(room: Room) -> str:
    return _("Play %(game)s, as %(mark)s.") % {"game": room.variant.in_full, "mark": room.open_mark}
