"""`Room.last_pair`, which is now two columns. Only games/compat.py loads this."""

from functools import wraps
from typing import Any

from django.db import models
from django.db.models.functions import Concat, Trim

from games.online.models import Room, RoomQuerySet

COLUMNS = ["last_x_seat", "last_o_seat"]


class LastPair(models.CharField):
    """A field without a column, for filter() and values()."""

    def get_attname_column(self) -> Any:
        return self.name, None

    def get_col(self, alias: str, output_field: Any = None) -> Any:
        x, o = (getattr(Room, name).field.get_col(alias) for name in COLUMNS)
        return Trim(Concat(x, models.Value(" "), o), output_field=models.CharField())


def _columns(pair: str) -> dict[str, str]:
    x, _, o = pair.partition(" ")
    return dict(zip(COLUMNS, (x, o), strict=True))


def _read(room: Room) -> str:
    return f"{room.last_x_seat} {room.last_o_seat}".strip()


def _write(room: Room, pair: str) -> None:
    vars(room).update(_columns(pair))


@wraps(models.Model.save)
def _save(room: Room, *args: Any, **options: Any) -> None:
    if "last_pair" in (fields := options.get("update_fields") or ()):
        options["update_fields"] = {*fields, *COLUMNS} - {"last_pair"}
    models.Model.save(room, *args, **options)


@wraps(models.QuerySet.update)
def _update(rooms: RoomQuerySet, **values: Any) -> int:
    if "last_pair" in values:
        values |= _columns(values.pop("last_pair"))
    return models.QuerySet.update(rooms, **values)


LastPair(max_length=65, blank=True).contribute_to_class(Room, "last_pair", private_only=True)
Room.last_pair = property(_read, _write)  # type: ignore[attr-defined]
Room.save = _save  # type: ignore[method-assign,assignment]
RoomQuerySet.update = _update  # type: ignore[method-assign,assignment]
