"""A view changes what is a player's inside `with saving(request)`, under @retry_on_conflict."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import wraps
from typing import TypeVar

from django.db import IntegrityError, OperationalError, transaction
from django.http import HttpResponse

from games.players import limits
from games.players.models import Device, Player
from games.players.session import ConflictError, SessionStore
from games.players.user_agents import browser_and_system
from games.web import error_pages
from games.web.http import HtmxRequest

View = Callable[..., HttpResponse]
Result = TypeVar("Result")

MOST_TRIES = 20  # a try fails only if another request's succeeds, so this many mean a fault
DEADLOCK = "40P01"  # PostgreSQL's code, as when two friends delete everything at the same moment


class PlayerRequest(HtmxRequest):
    """For type checkers: which session Django's middleware adds."""

    session: SessionStore


def retried(action: Callable[[], Result]) -> Result:
    """Runs it again if another request got there first."""
    for _ in range(MOST_TRIES - 1):
        try:
            return action()
        except ConflictError:
            continue
        except OperationalError as error:
            if getattr(error.__cause__, "sqlstate", None) != DEADLOCK:
                raise
    return action()


def retry_on_conflict(view: View) -> View:
    """Also words a limit's refusal."""

    @wraps(view)
    def wrapper(request: PlayerRequest, **parts: object) -> HttpResponse:
        try:
            return retried(lambda: view(request, **parts))
        except limits.LimitReachedError as limit:
            return error_pages.too_many(request, limit.cause, limit.seconds)

    return wrapper


@contextmanager
def saving(request: PlayerRequest, *, limited: bool = True) -> Iterator[Player]:
    """One transaction for the session and for whatever rows the block writes.

    Assign to the session first: only then is a change to the same key by another request noticed.
    Writing it locks the player's row, so nothing else of theirs changes during the block.
    The first save makes the player, which is `limited` for each address.
    """
    is_new = not request.session.has_player
    try:
        with transaction.atomic():
            if is_new and limited:
                limits.NEW_PLAYERS.spend(request)
            if is_new:
                _make_player(request)
            request.session.write_and_lock()
            yield request.session.player
            request.session.save()  # if the block has changed it
    except Exception:
        request.session.reload()
        raise
    request.session.modified = True  # so that the reply carries the token


def is_a_visit(request: HtmxRequest) -> bool:
    """Whether a page of the game is asked for. Waits, probes and refusals must stay cheap."""
    route = request.resolver_match
    return bool(route and route.url_name not in (None, "changes"))


def _make_player(request: PlayerRequest) -> None:
    device = request.session.device
    device.browser, device.system = browser_and_system(request)
    device.player.save(force_insert=True)
    # Where a host has deleted a player by hand, their device's row is in the way.
    Device.objects.filter(digest=device.digest).exclude(player__in=Player.objects.all()).delete()
    try:
        device.save()
    except IntegrityError:  # another tab's first post has just made it
        raise ConflictError from None
