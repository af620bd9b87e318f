"""A code for linking a device, from being made to being used or withdrawn."""

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from games.devices.merging import merge_into_host
from games.devices.models import CODE_LIFETIME, LinkCode
from games.live.models import notify_waiters
from games.players import models
from games.players.models import Device, PastGame, Player
from games.players.saving import PlayerRequest, saving
from games.players.session import ConflictError
from games.web.refusals import RefusalError

MAX_DEVICES = 20


def create_code(device: Device) -> LinkCode:
    """Create a code in place of the device's earlier one. Raises RefusalError."""
    _check_limits(devices=device.player.devices.count() + 1)
    LinkCode.objects.filter(made_by=device, is_used=False).update(made_by=None)
    notify_waiters(device.player_id)
    return LinkCode.objects.create(made_by=device, until=timezone.now() + CODE_LIFETIME)


def withdraw_codes(player: Player) -> None:
    LinkCode.objects.filter(made_by__player=player, is_used=False).update(made_by=None)


def find(code: str) -> LinkCode:
    return LinkCode.objects.select_related("made_by__player", "used_by").get(code=code)


def offered_by(code: LinkCode) -> Player:
    """The player whom a code links to. Raises RefusalError unless it is still good."""
    if code.refusal_reason or not code.made_by:
        raise RefusalError(code.refusal_reason)
    return code.made_by.player


@transaction.atomic
def link(request: PlayerRequest, code: LinkCode) -> None:
    """Make this device's player and the code's into one. Raises RefusalError."""
    host = offered_by(code)
    lock(host, request.session.player)
    with saving(request, limited=False):
        code = find(code.code)
        if code.is_used or not code.made_by or code.made_by.player_id != host.id:
            raise ConflictError
        code.is_used, code.used_by = True, request.session.device
        code.save()
        merge_own_player(request, code.made_by.player)


def merge_own_player(request: PlayerRequest, host: Player) -> None:
    """Make this device's player one with `host`. Call it with both locked. Raises RefusalError."""
    own = request.session.player
    _check_limits(
        devices=Device.objects.filter(player__in=[host, own]).count(),
        games=PastGame.objects.filter(player__in=[host, own]).count(),
    )
    # An open code would otherwise lead to the host's games too.
    withdraw_codes(own)
    merge_into_host(host, own)
    request.session.reload()


def lock(*players: Player) -> None:
    """Lock players in the order of their ids, so that two callers cannot deadlock."""
    ids = [player.id for player in players]
    list(Player.objects.filter(id__in=ids).order_by("id").select_for_update(no_key=True))


def _check_limits(devices: int, games: int = 0) -> None:
    if devices > MAX_DEVICES:
        words = _("One player can have %(most)d devices. Sign one out first.")
        raise RefusalError(words % {"most": MAX_DEVICES})
    if games > models.MAX_GAMES:
        raise RefusalError(
            _("Together that is more games than a history holds. Download and clear one first.")
        )
