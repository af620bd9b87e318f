"""Django's session backend. The cookie is a device's token, and the data are its player's.

The token is a random number, in which no secret key plays a part. Its digest finds a Device row,
and the session is a column of that device's Player. So all of a player's devices share one session.
Never call flush() or cycle_key() on it.
"""

import hashlib
import re
import secrets
from typing import Any

from django.contrib.sessions.backends.base import SessionBase
from django.db import IntegrityError
from django.http import HttpRequest
from django.utils import timezone

from games.players.models import Device, Player, RevokedToken

# The first word that is found counts: Edge's header also holds "Chrome", and Chrome's "Safari".
BROWSERS = {
    "Edg": "Edge",
    "OPR/": "Opera",
    "SamsungBrowser": "Samsung Internet",
    "Firefox": "Firefox",
    "FxiOS": "Firefox",
    "Chrome": "Chrome",
    "CriOS": "Chrome",
    "Safari": "Safari",
}
SYSTEMS = {
    "iPhone": "iPhone",
    "iPad": "iPad",
    "Android": "Android",
    "CrOS": "Chromebook",
    "Windows": "Windows",
    "Macintosh": "Mac",
    "Linux": "Linux",
}


def new_token() -> str:
    return secrets.token_hex(16)


def token_digest(token: str) -> str:
    return hashlib.sha256(token.encode()).hexdigest()[:32]


class ConflictError(Exception):
    """Another request has changed what this one was about to, so it must begin again."""


class SessionStore(SessionBase):
    """To change a value, assign a new one: a change within a list or a dict is not noticed."""

    session_key: str
    _was_revoked = False

    def __init__(self, session_key: str | None = None) -> None:
        is_valid = session_key and re.fullmatch("[0-9a-f]{32}", session_key)
        super().__init__(session_key if is_valid else new_token())

    @property
    def digest(self) -> str:
        return token_digest(self.session_key)

    @property
    def device(self) -> Device:
        """This browser's row. Until the first save, it and its player are not stored."""
        self.keys()  # Django calls load() when the data are first read
        return self._device

    @property
    def player(self) -> Player:
        return self.device.player

    @property
    def has_player(self) -> bool:
        return self.device.id is not None

    @property
    def stored_player_id(self) -> str:
        """The player's id, or "" for someone who has only looked so far."""
        return self.player.id if self.has_player else ""

    @property
    def was_revoked(self) -> bool:
        """Whether the token that came was signed out, so that a new one has taken its place."""
        return not self.has_player and self._was_revoked

    def load(self) -> dict[str, Any]:
        try:
            self._device = Device.objects.select_related("player").get(digest=self.digest)
        except Device.DoesNotExist:
            if RevokedToken.objects.filter(pk=token_digest(self.digest)).exists():
                self._session_key, self._was_revoked = new_token(), True
            self._device = Device(digest=self.digest, player=Player())
        if self._device.last_used < (today := timezone.localdate()):
            Device.objects.filter(digest=self.digest).update(last_used=today)
            self._device.last_used = today
        return dict(self._device.player.session)

    def save(self, must_create: bool = False) -> None:
        """Write what has changed. When Django's middleware calls it, `saving` has left nothing."""
        if dict(self.items()) != self.player.session:
            self.write_and_lock()

    def create_player(self, request: HttpRequest) -> None:
        """Store the player and the device of someone who has only looked so far."""
        self.device.browser, self.device.system = browser_and_system(request)
        self.player.save(force_insert=True)
        # Where a host has deleted a player by hand, their device's row is in the way.
        Device.objects.filter(digest=self.digest).exclude(player__in=Player.objects.all()).delete()
        try:
            self.device.save()
        except IntegrityError:  # another tab's first post has just made it
            raise ConflictError from None

    def write_and_lock(self) -> None:
        """Write the data, which locks the player's row. Raises ConflictError.

        The UPDATE names the version that was read, so it misses if anyone has written since.
        """
        if not self._write():
            self._catch_up()
            if not self._write():
                raise ConflictError
        self.player.session = dict(self.items())
        self.player.version += 1

    def reload(self) -> None:
        """Drop what was read and changed, so that the next use reads afresh."""
        vars(self).pop("_session_cache", None)
        self.modified = False

    def require_same_player(self) -> None:
        """Raises ConflictError if this device has been linked or signed out since it was read."""
        same = Device.objects.filter(digest=self.digest, player=self.player.id)
        if self.has_player and not same.exists():
            self.reload()
            raise ConflictError

    def _write(self) -> bool:
        unchanged = Player.objects.filter(id=self.player.id, version=self.player.version)
        return bool(unchanged.update(session=dict(self.items()), version=self.player.version + 1))

    def _catch_up(self) -> None:
        """Take over what the other request wrote, unless both changed the same key."""
        before, ours = self.player, dict(self.items())
        changed = [key for key in before.session | ours if ours.get(key) != before.session.get(key)]
        theirs = self.load()
        is_same_player = self.player.id == before.id  # not after linking or signing out
        if not is_same_player or any(theirs.get(key) != before.session.get(key) for key in changed):
            raise ConflictError
        self.clear()
        self.update({key: value for key, value in theirs.items() if key not in changed})
        self.update({key: value for key, value in ours.items() if key in changed})


def browser_and_system(request: HttpRequest) -> tuple[str, str]:
    agent = request.headers.get("User-Agent", "")
    browser, system = (
        next((name for word, name in names.items() if word in agent), "")
        for names in (BROWSERS, SYSTEMS)
    )
    return browser, system
