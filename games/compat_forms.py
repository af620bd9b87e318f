"""Release 1.0's ways to read one posted field. Only games/compat.py loads this."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace
from typing import Any, TypeVar

from django.http import QueryDict

from games.board.classic import CLASSIC
from games.board.forms import NO_SUCH_ACTION
from games.board.typed_links import linked_game
from games.core.board import SQUARES, Mark
from games.core.game import Game
from games.local.forms import PlayForm
from games.local.setup import Setup
from games.online.forms import NewRoomForm
from games.web.refusals import RefusalError, valid_or_refuse

SQUARE_BY_NAME = {str(number): number for number in SQUARES}

Handler = TypeVar("Handler")


def posted_for(pressed: str, data: QueryDict) -> dict[str, Any]:
    return valid_or_refuse(PlayForm({**dict(data.items()), "do": pressed}))


def action(data: QueryDict, offered: Mapping[str, Handler]) -> Handler:
    try:
        return offered[data.get("do", "move")]
    except KeyError:
        raise RefusalError(NO_SUCH_ACTION) from None


def square(data: QueryDict) -> int:
    return int(posted_for("move", data)["square"])


def setup(data: QueryDict, current: Setup) -> Setup:
    return replace(current, **posted_for("setup", data)["settings"])


def position(data: QueryDict) -> Game:
    game: Game = posted_for("branch", data)["position"]
    return game


def reviewed_game(moves: str) -> Game:
    return linked_game(moves, CLASSIC)


def revision(data: QueryDict) -> int:
    with suppress(ValueError):
        return int(data.get("revision", ""))
    return -1


def room_side(data: QueryDict) -> Mark:
    return Mark(valid_or_refuse(NewRoomForm(data))["side"])
