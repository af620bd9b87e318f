"""Signing a device out, and deleting a player: on request, or after a year away."""

from datetime import timedelta

from django.db import transaction
from django.db.models import F
from django.utils import timezone

from games.devices import seats
from games.devices.linking import withdraw_codes
from games.players import tokens
from games.players.models import Device, PastGame, Player, RevokedToken, random_id

LONGEST_ABSENCE = timedelta(days=366)  # by then its cookie has expired too


def sign_out(device: Device) -> None:
    """Call it with the player locked, and not for their last device."""
    withdraw_codes(device.player)
    _revoke(device)


def delete_everything(player: Player) -> None:
    """Call it with the player locked. Friends keep their own results, against nobody known."""
    stand_in = random_id()
    seats.erase(player, stand_in)
    PastGame.objects.filter(friend=player.id).update(friend=stand_in, friend_name="")
    for device in player.devices.all():
        _revoke(device)
    player.delete()


def _revoke(device: Device) -> None:
    RevokedToken.objects.create(fingerprint=tokens.digest(device.digest))
    device.delete()


def forget_the_absent() -> None:
    absent = Device.objects.filter(last_used__lt=timezone.localdate() - LONGEST_ABSENCE)
    for player in Player.objects.filter(id__in=absent.values("player")).only("id"):
        with transaction.atomic():
            is_locked = Player.objects.filter(id=player.id).update(version=F("version") + 1)
            absent.filter(player=player).delete()
            if is_locked and not player.devices.exists():
                delete_everything(player)
