"""A room's buttons, and which of the rules in rules.py each one calls."""

from copy import copy
from typing import Any

from django.db.models import TextChoices
from django.utils.translation import gettext_lazy

from games.online import rules
from games.online.models import Room


class RoomAction(TextChoices):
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
QUESTIONS = {RoomAction.ASK_TO_RESIGN: RoomAction.RESIGN, RoomAction.ASK_TO_LEAVE: RoomAction.LEAVE}
LEAVING = (RoomAction.LEAVE, RoomAction.FREE_SEAT)
FINAL = (RoomAction.RESIGN, *LEAVING)

RULES = {
    RoomAction.ASK_TAKEBACK: rules.ask_takeback,
    RoomAction.ACCEPT: rules.accept_takeback,
    RoomAction.DECLINE: rules.decline_takeback,
    RoomAction.RESIGN: rules.resign,
    RoomAction.REMATCH: rules.rematch,
    RoomAction.DECLINE_REMATCH: rules.decline_rematch,
    RoomAction.WITHDRAW: rules.withdraw_rematch,
}


def perform(room: Room, player_id: str, posted: dict[str, Any]) -> None:
    """Change the room in place by the rule that was posted. Raises RefusalError."""
    action, seen = posted["do"], -1 if posted["revision"] is None else posted["revision"]
    match action:
        case RoomAction.MOVE:
            rules.move(room, player_id, seen, posted["square"])
        case RoomAction.JOIN:
            rules.join(room, player_id, posted["nickname"])
        case RoomAction.RENAME:
            rules.rename(room, player_id, posted["nickname"])
        case RoomAction.ASK_TO_RESIGN:
            # A dry run, to refuse now what a Yes would be refused.
            rules.resign(copy(room), player_id, seen)
        case RoomAction.ASK_TO_LEAVE:
            rules.require_seen(room, seen, since=room.began_at_revision)
            rules.leave(copy(room), player_id)
        case RoomAction.LEAVE | RoomAction.FREE_SEAT:
            rules.require_seen(room, seen, since=room.event_revision)
            rules.leave(room, player_id)
        case RoomAction.CANCEL:
            pass
        case _:
            RULES[action](room, player_id, seen)
