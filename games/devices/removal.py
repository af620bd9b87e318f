"""Signing a device out, and deleting a player: on request, or after a year away."""

from datetime import timedelta
from functools import partial

from django.db import transaction
from django.db.models import F
from django.utils import timezone

from games.devices.linking import withdraw_codes
from games.groups import membership
from games.live.models import notify_waiters
from games.online import rooms, rules
from games.online.models import PairScore, seats_of
from games.online.rooms import lock_rooms_of
from games.players.models import Device, PastGame, Player, RecoveryKey, RevokedToken, random_id
from games.players.session import token_digest

MAX_INACTIVITY = timedelta(days=366)  # by then its cookie has expired too


def has_another_way_in(player: Player) -> bool:
    """Whether a key or another device still leads to this player once one device has gone."""
    return player.devices.count() > 1 or player.keys.exists()


def sign_out(device: Device) -> None:
    """Revoke a device's token. Call it with the player locked, if they have another way in."""
    withdraw_codes(device.player)
    device.player.keys.update(last_visit=timezone.localdate())
    _revoke(device)


def delete_everything(player: Player) -> None:
    """Delete a player, who must be locked. Friends keep their results, against nobody known."""
    stand_in = random_id()
    membership.erase(player)  # before the seats, so that no pairing gives them a new one
    _leave_rooms(player, stand_in)
    PastGame.objects.filter(friend=player.id).update(friend=stand_in, friend_name="")
    for device in player.devices.all():
        _revoke(device)
    player.delete()


def _revoke(device: Device) -> None:
    RevokedToken.objects.create(fingerprint=token_digest(device.digest))
    notify_waiters(device.player_id)
    device.delete()


def delete_inactive_players() -> None:
    """Delete the devices that were not used for a year, and the players left without a way in."""
    since = timezone.localdate() - MAX_INACTIVITY
    absent = Device.objects.filter(last_used__lt=since)
    only_a_key = RecoveryKey.objects.filter(last_visit__lt=since, player__devices=None)
    for player_id in {each.player_id for each in absent} | {key.player_id for key in only_a_key}:
        with transaction.atomic():
            player = Player.objects.filter(id=player_id)
            player.update(version=F("version") + 1)  # which locks it
            absent.filter(player=player_id).delete()
            if gone := player.filter(devices=None).exclude(keys__last_visit__gte=since).first():
                delete_everything(gone)


def _leave_rooms(player: Player, stand_in: str) -> None:
    """Leave every room, which loses a game under way."""
    own_rooms = lock_rooms_of(player)
    PairScore.objects.filter(seats_of(player.id)).delete()
    for room in own_rooms:
        room = rooms.change(room, partial(rules.erase, player_id=player.id, stand_in=stand_in))
        others = [room.x_seat, room.o_seat, room.last_x_seat, room.last_o_seat]
        if not (Player.objects.filter(id__in=others).exists() or room.pairscore_set.exists()):
            room.delete()
