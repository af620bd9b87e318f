"""How a view changes what is a player's, although their other tabs and devices may do so too.

A view works out what to do without any lock, as the computer may think for a while. It then writes
inside `with saving(request, changes)`. If another request has got there first, that raises
ConflictError, and @retry_on_conflict runs the whole view again on fresh data.
"""

from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from functools import wraps
from hashlib import blake2b
from typing import ParamSpec, TypeVar

from django.contrib import messages
from django.db import OperationalError, transaction
from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext_lazy as _

from games.players import limits
from games.players.models import Player
from games.players.session import ConflictError, SessionStore, token_digest
from games.web.http import HtmxRequest, see_other
from games.web.refusals import RefusalError

P = ParamSpec("P")
T = TypeVar("T")
MAX_TRIES = 20  # a try fails only if another request's succeeds, so this many mean a fault
DEADLOCK = "40P01"  # PostgreSQL's code, as when two friends delete everything at the same moment
ASK_AGAIN = _("Something has changed since you were asked. Please check again.")


class PlayerRequest(HtmxRequest):
    """For type checkers: which session Django's middleware adds."""

    session: SessionStore


def is_page_view(request: HttpRequest) -> bool:
    """Whether a page of the game is asked for. Polls, probes and errors must stay cheap."""
    route = request.resolver_match
    return bool(route and route.url_name not in (None, "changes"))


def retry_on_conflict(function: Callable[P, T]) -> Callable[P, T]:
    """Run the function again if another request got there first."""

    @wraps(function)
    def wrapper(*args: P.args, **kwargs: P.kwargs) -> T:
        for _try in range(MAX_TRIES - 1):
            try:
                return function(*args, **kwargs)
            except ConflictError:
                continue
            except OperationalError as error:
                if getattr(error.__cause__, "sqlstate", None) != DEADLOCK:
                    raise
        return function(*args, **kwargs)

    return wrapper


@contextmanager
def saving(
    request: PlayerRequest,
    changes: Mapping[str, object] = {},
    *,
    remember_post: bool = False,
    limited: bool = True,
) -> Iterator[Player]:
    """Write `changes` to the session, in one transaction with the rows that the block writes.

    The player's row is locked meanwhile. The first save creates it, which is `limited` for each
    address. With `remember_post`, a second copy of this post is known to `report_refusal`.
    """
    session = request.session
    session.update(dict(changes))
    if remember_post and not request.htmx:
        session["last_post"] = _post_fingerprint(request)
    try:
        with transaction.atomic():
            if not session.has_player:
                if limited:
                    limits.NEW_PLAYERS.spend(request)
                session.create_player(request)
            session.write_and_lock()
            yield session.player
            session.save()  # if the block has changed it
    except Exception:
        session.reload()
        raise
    session.modified = True  # so that the reply carries the token


def report_refusal(request: PlayerRequest, refusal: RefusalError) -> None:
    """Tell the player why nothing was changed, unless their post had already been carried out."""
    request.session.require_same_player()  # if they have just been linked, it may be allowed now
    if not is_repeated_post(request):
        messages.error(request, str(refusal))


def is_repeated_post(request: PlayerRequest) -> bool:
    """Whether this is the second post of a double tap, which only happens without JavaScript."""
    if request.htmx:
        return False
    request.session.reload()  # the first post may have been saved since this one began
    return request.session.get("last_post") == _post_fingerprint(request)


def _post_fingerprint(request: HttpRequest) -> str:
    # Each page masks its CSRF token anew, so the same press in another tab is no repeat.
    return blake2b(f"{request.path}?{request.POST.urlencode()}".encode(), digest_size=8).hexdigest()


def question_fingerprint(player: Player, *said: object) -> str:
    """A digest of what a question says is at stake. Its form posts that as `cost`.

    A Yes counts only while this is unchanged. It covers the devices, as linking changes whose
    games they are even where the player's id stays.
    """
    devices = sorted(player.devices.values_list("id", flat=True))
    return token_digest(repr([devices and player.id, devices, said]))


def ask_again(request: HttpRequest) -> HttpResponse:
    messages.error(request, ASK_AGAIN)
    return see_other(request.get_full_path())
