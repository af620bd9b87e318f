"""A player's devices, and what the questions about linking and deleting say is at stake."""

from collections import Counter
from typing import NamedTuple

from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from games.groups.membership import groups_of
from games.history.downloads import Download, of_every_game
from games.learn import progress
from games.online.models import Room, seats_of
from games.players.models import Device, Player, RecoveryKey


class LabelledDevice(NamedTuple):
    device: Device
    label: str


def labelled_devices(player: Player) -> list[LabelledDevice]:
    """A player's devices in the order added, numbered where two would have one label."""
    found, namesakes = [], Counter[str]()
    for device in player.devices.order_by("added_at", "id"):
        label = device.browser or device.system or pgettext("an unknown device", "Browser")
        if device.browser and device.system:
            label = _("%(browser)s on %(system)s") % vars(device)
        namesakes[label] += 1
        number = f" ({namesakes[label]})" if namesakes[label] > 1 else ""
        found.append(LabelledDevice(device, label + number))
    return found


class Holdings(NamedTuple):
    """All that a player has, for the questions before linking and deleting."""

    downloads: list[Download]
    rooms: int
    groups: int
    has_lessons: bool
    has_puzzles: bool
    devices: list[LabelledDevice]
    keys: list[RecoveryKey]
    games_to_lose: int  # by leaving the rooms

    @property
    def games(self) -> int:
        return sum(download.games for download in self.downloads)

    @property
    def has_played(self) -> bool:
        return any([self.games, self.rooms, self.groups, self.has_lessons, self.has_puzzles])


def holdings(player: Player) -> Holdings:
    rooms = Room.objects.listed().filter(seats_of(player.id))
    return Holdings(
        downloads=of_every_game(player),
        rooms=rooms.count(),
        groups=groups_of(player.id).count(),
        has_lessons=bool(progress.lessons_begun(player.session)),
        has_puzzles=player.attempts.exists(),
        devices=labelled_devices(player),
        keys=list(player.keys.all()),
        games_to_lose=rooms.lost_by_leaving().count(),
    )
