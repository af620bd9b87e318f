"""Each digest of a seat cookie becomes a device and its player, with a row for each finished game.

The player's id is that digest, so no seat has to be rewritten. Nothing looks a player up by it.
"""

from collections.abc import Iterator
from hashlib import sha256
from itertools import groupby, islice
from typing import Any

from django.db import migrations
from django.db.migrations.state import StateApps

from games.core import kinds, notation
from games.core.board import Mark
from games.core.ultimate import notation as ultimate_notation

BATCH = 1000


def make_players(apps: StateApps, schema_editor: object) -> None:
    Room, Player, Device = map(apps.get_model, ["online.Room", "players.Player", "players.Device"])
    digests = {""}
    for model in ("Room", "FinishedGame", "PairScore"):
        digests.update(*apps.get_model("online", model).objects.values_list("x_seat", "o_seat"))
    digests.update(*Room.objects.values_list("last_x_seat", "last_o_seat"))
    digests.remove("")
    names: dict[str, str] = {}  # to fill in the next form: the one in the latest room
    for room in Room.objects.order_by("touched_at").iterator():
        names |= {room.x_seat: room.x_name, room.o_seat: room.o_name}
    players = (Player(id=each, session={"name": names.get(each, "")}) for each in digests)
    Player.objects.bulk_create(players, BATCH)
    Device.objects.bulk_create((Device(digest=each, player_id=each) for each in digests), BATCH)


def copy_games(apps: StateApps, schema_editor: object) -> None:
    PastGame = apps.get_model("players.PastGame")
    finished = apps.get_model("online.FinishedGame").objects.select_related("room")
    in_order = finished.order_by("finished_at", "room", "id").iterator()
    rows = (
        PastGame(**row)
        for _, copies in groupby(in_order, lambda game: (game.finished_at, game.room_id))
        for row in _rows(list(copies))
    )
    while batch := list(islice(rows, BATCH)):
        PastGame.objects.bulk_create(batch, ignore_conflicts=True)


def _rows(copies: list[Any]) -> Iterator[dict[str, object]]:
    """Of one game. Moving to another device made copies of it that have only that device's seat."""
    game, room = copies[0], copies[0].room
    is_classic = game.variant_name == "classic"
    outcome = (notation if is_classic else ultimate_notation).parse(game.moves).board.outcome
    winner = Mark(game.resigned).other if game.resigned else outcome.winner
    seats = {
        Mark.X: [each.x_seat for each in copies if each.x_seat],
        Mark.O: [each.o_seat for each in copies if each.o_seat],
    }
    in_the_room = {room.x_seat, room.o_seat, room.last_x_seat, room.last_o_seat}
    names = {
        room.x_seat or room.last_x_seat: room.x_name,
        room.o_seat or room.last_o_seat: room.o_name,
    }
    for mark in Mark:
        # Of the friend's devices, the one that their seat has gone to.
        friends = sorted(seats[mark.other], key=lambda seat: seat in in_the_room)
        name = game.o_name if mark is Mark.X else game.x_name
        # Clearing and then moving took a seat off its games. A name is kept only with its owner,
        # who could not have it deleted otherwise.
        friends = friends or [
            each for each in names.keys() - {"", *seats[mark]} if names[each] == name
        ]
        for seat in seats[mark]:
            yield {
                "player_id": seat,
                "key": sha256(f"{room.code} {game.finished_at}".encode()).hexdigest()[:32],
                "variant_name": game.variant_name,
                "moves": game.moves,
                "versus": "online",
                "side": mark,
                "ending": {None: "drawn", mark: "won", mark.other: "lost"}[winner],
                "resigned": game.resigned,
                "rated": is_classic and bool(kinds.choices(notation.parse(game.moves), mark)),
                "played_at": game.finished_at,
                "room": room.code,
                "friend": friends[-1] if friends else room.code,
                "friend_name": name if friends else "",
            }


def drop_names_of_nobody(apps: StateApps, schema_editor: object) -> None:
    """A free seat keeps a name only while its owner can be found, and can have it deleted."""
    rooms = apps.get_model("online.Room").objects
    rooms.filter(x_seat="", o_seat="").update(x_name="", o_name="")
    rooms.filter(x_seat="", last_x_seat="").update(x_name="")
    rooms.filter(o_seat="", last_o_seat="").update(o_name="")


def withdraw_codes(apps: StateApps, schema_editor: object) -> None:
    """They promised only a copy. A code that no device has made is a withdrawn one."""
    LinkCode = apps.get_model("devices.LinkCode")
    LinkCode.objects.bulk_create(
        LinkCode(code=old.code, until=old.until, is_used=bool(old.taken_by))
        for old in apps.get_model("online.Handover").objects.all()
    )


class Migration(migrations.Migration):
    dependencies = [
        ("online", "0007_variants_and_names"),
        ("players", "0001_initial"),
        ("devices", "0001_initial"),
    ]

    operations = [
        migrations.RunPython(make_players),
        migrations.RunPython(copy_games),
        migrations.RunPython(drop_names_of_nobody),
        migrations.RunPython(withdraw_codes),
    ]
