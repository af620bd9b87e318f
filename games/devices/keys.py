"""A recovery key, from being made to signing a browser in."""

from django.conf import settings
from django.db import transaction

from games.devices import linking, removal
from games.online import codes
from games.players.models import Device, Player, RecoveryKey
from games.players.saving import PlayerRequest, saving
from games.players.session import ConflictError, SessionStore, browser_and_system, token_digest


def make(player: Player) -> str:
    """Create a key in place of any that the player has. Call it with the player locked."""
    player.keys.all().delete()
    key = codes.generate(codes.KEY_LENGTH)
    player.keys.create(digest=token_digest(key))
    return key


def find(key: str) -> RecoveryKey:
    return RecoveryKey.objects.select_related("player").get(digest=token_digest(key))


def successor(request: PlayerRequest, key: str) -> SessionStore:
    """The new session of a browser that leaves its player for this key.

    Its token is new, so that no copy of the last person's follows the next, and derived, so that a
    second press finds it.
    """
    return SessionStore(token_digest(f"{request.COOKIES.get(settings.SESSION_COOKIE_NAME)} {key}"))


def sign_in(request: PlayerRequest, key: RecoveryKey, fresh: SessionStore | None) -> None:
    """Make this browser a device of the key's player. Raises RefusalError.

    With a `fresh` session the browser leaves its own player, who is otherwise merged in.
    """
    with transaction.atomic():
        linking.lock(key.player, request.session.player)
        with saving(request, limited=False) as own:
            owner = Player.objects.filter(id=key.player_id, keys=key).first()
            if owner is None or removal.has_another_way_in(own) != (fresh is not None):
                raise ConflictError
            _sign_out_oldest(owner)
            if fresh is not None:
                removal.sign_out(request.session.device)
                browser, system = browser_and_system(request)
                Device.objects.create(
                    player=owner, digest=fresh.digest, browser=browser, system=system
                )
            else:
                linking.merge_own_player(request, owner)
    if fresh is not None:
        fresh.reload()
        request.session, fresh.modified = fresh, True


def _sign_out_oldest(player: Player) -> None:
    for device in player.devices.order_by("-last_used", "-added_at")[linking.MAX_DEVICES - 1 :]:
        removal.sign_out(device)
