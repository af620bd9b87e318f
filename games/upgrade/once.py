"""No cookie is imported twice, and no copy undoes clearing, signing out or deleting.

So an import leaves marks by which copies can be known: the values of the browser's cookies, its
token, and the id that format 3 gave it.
"""

from typing import NamedTuple

from django.conf import settings

from games.players import tokens
from games.players.saving import PlayerRequest, saving
from games.players.session import SessionStore
from games.players.user_agents import browser_and_system
from games.upgrade import cookies, importing
from games.upgrade.models import ImportedCookie


class Outcome(NamedTuple):
    is_kept: bool  # the site has what the cookies hold
    is_new: bool = False  # since this request


def import_once(request: PlayerRequest, found: list[cookies.Session], name: str | None) -> Outcome:
    """Of several sessions, the first. Raises ConflictError and LimitReachedError."""
    contents = cookies.read(found[0]) if found else None
    if contents is None and (found or name is None):
        return Outcome(is_kept=False)
    token = request.session.session_key
    if found and request.COOKIES.get(settings.SESSION_COOKIE_NAME) != token:
        # Derived from the cookie, so that a second tab or a lost reply makes no second player.
        token = tokens.digest(f"token {found[0].value}")
    marks = [f"name {token}"]
    if contents:
        marks = [*(each.value for each in found), token, *filter(None, [contents.browser_id])]
    is_imported = _has(marks[:1], device__digest=tokens.digest(token))
    if not is_imported and _has(marks, device=None):
        return Outcome(is_kept=False)  # its device has been signed out since, or deleted

    request.session = SessionStore(token)
    if is_imported:
        return Outcome(is_kept=True)
    # Those who have played before play on. But anyone can forge a name, or replay one cookie.
    with saving(request, limited=not contents or _has(marks[:1])) as player:
        device = request.session.device
        if _has(marks[:1], device=device):  # another tab has done so meanwhile
            return Outcome(is_kept=True)
        # Every import leaves a score, which only "Clear history" takes away.
        has_cleared = _has([token], device=device) and not player.legacy_scores.exists()
        ImportedCookie.objects.bulk_create(
            ImportedCookie(fingerprint=_fingerprint(mark), device=device) for mark in marks
        )
        device.browser, device.system = browser_and_system(request)  # unknown to the migration
        device.save()
        if contents:
            importing.add_to(player, contents._replace(tables=[]) if has_cleared else contents)
            request.session.reload()
        if name is not None:
            request.session["name"] = name
    return Outcome(is_kept=True, is_new=True)


def _has(marks: list[str], **where: object) -> bool:
    return ImportedCookie.objects.filter(fingerprint__in=map(_fingerprint, marks), **where).exists()


def _fingerprint(mark: str) -> str:
    return tokens.digest(f"mark {mark}")
