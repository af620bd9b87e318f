"""Which button calls which of a room's rules."""

from copy import copy
from typing import Any

from django.db.models import TextChoices
from django.utils.translation import gettext_lazy

from games.online import room_rules
from games.online.models import Room


class Action(TextChoices):
    # Translators: a button that takes a seat in a room
    JOIN = "join", gettext_lazy("Join")
    MOVE = "move"
    ASK_TAKEBACK = "takeback", gettext_lazy("Ask to take back")
    # Translators: a button that allows a takeback
    ACCEPT = "accept", gettext_lazy("Accept")
    # Translators: a button that turns down a takeback or a rematch
    DECLINE = "decline", gettext_lazy("Decline")
    # Translators: a button that gives up the game
    ASK_TO_RESIGN = "ask-resign", gettext_lazy("Resign")
    RESIGN = "resign", gettext_lazy("Yes, resign")
    # Translators: a button that offers or accepts another game
    REMATCH = "rematch", gettext_lazy("Rematch")
    DECLINE_REMATCH = "decline-rematch", gettext_lazy("Decline")
    # Translators: a button that takes back the offer of a rematch
    WITHDRAW = "withdraw", gettext_lazy("Withdraw")
    ASK_TO_LEAVE = "ask-leave"
    LEAVE = "leave", gettext_lazy("Yes, leave")
    # The same where it loses no game. It is another button in another place, so that a press meant
    # for it cannot resign when the friend has just moved.
    FREE_SEAT = "free-seat", gettext_lazy("Yes, leave")
    RENAME = "rename"
    # Translators: a button that leaves a question unanswered
    CANCEL = "cancel", gettext_lazy("Cancel")


# What is final is asked first. These buttons change nothing, and lead to the question.
QUESTIONS = {Action.ASK_TO_RESIGN: Action.RESIGN, Action.ASK_TO_LEAVE: Action.LEAVE}
LEAVING = (Action.LEAVE, Action.FREE_SEAT)
FINAL = (Action.RESIGN, *LEAVING)

RULES = {
    Action.ASK_TAKEBACK: room_rules.ask_takeback,
    Action.ACCEPT: room_rules.accept_takeback,
    Action.DECLINE: room_rules.decline_takeback,
    Action.RESIGN: room_rules.resign,
    Action.REMATCH: room_rules.rematch,
    Action.DECLINE_REMATCH: room_rules.decline_rematch,
    Action.WITHDRAW: room_rules.withdraw_rematch,
}


def perform(room: Room, seat: str, posted: dict[str, Any]) -> None:
    """Apply what a RoomForm has posted. Raises RefusalError."""
    action, seen = posted["do"], -1 if posted["revision"] is None else posted["revision"]
    match action:
        case Action.MOVE:
            room_rules.move(room, seat, seen, posted["square"])
        case Action.JOIN:
            room_rules.join(room, seat, posted["nickname"])
        case Action.RENAME:
            room_rules.rename(room, seat, posted["nickname"])
        case Action.ASK_TO_RESIGN:
            room_rules.resign(copy(room), seat, seen)  # refuses if the answer would be refused
        case Action.ASK_TO_LEAVE:
            room_rules.require_seen(room, seen, since=room.began_at_revision)
            room_rules.leave(copy(room), seat)
        case Action.LEAVE | Action.FREE_SEAT:
            room_rules.require_seen(room, seen, since=room.event_revision)
            room_rules.leave(room, seat)
        case Action.CANCEL:
            pass
        case _:
            RULES[action](room, seat, seen)
