"""What the questions about linking and deleting say is at stake."""

from typing import NamedTuple

from games.history.downloads import Download, of_every_game
from games.learn import progress
from games.online.models import Room
from games.players.models import Device, Player


class Holdings(NamedTuple):
    downloads: list[Download]
    rooms: int
    has_lessons: bool
    has_puzzles: bool
    devices: list[Device]
    games_to_lose: int  # by leaving the rooms

    @property
    def games(self) -> int:
        return sum(download.games for download in self.downloads)


def holdings(player: Player) -> Holdings:
    rooms = Room.objects.of_seat(player.id)
    return Holdings(
        downloads=of_every_game(player),
        rooms=rooms.count(),
        has_lessons=bool(progress.lessons_begun(player.session)),
        has_puzzles=player.attempts.exists(),
        devices=list(player.devices.order_by("added_at")),
        games_to_lose=rooms.lost_by_leaving().count(),
    )


def preview(device: Device, other: Player) -> dict[str, object]:
    own = holdings(device.player)
    return {
        "theirs": holdings(other),
        "own": own,
        "companions": [each for each in own.devices if each != device],
        "holds_anything": any(
            [own.games, own.rooms, own.has_lessons, own.has_puzzles, own.devices[1:]]
        ),
    }
