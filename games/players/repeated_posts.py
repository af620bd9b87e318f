"""Without JavaScript, a double tap posts one form twice. The second is refused, and is no error.

Each page masks its CSRF token anew, so the same press in another tab is not taken for a repeat.
"""

from hashlib import blake2b

from django.contrib import messages

from games.players.saving import PlayerRequest
from games.web.refusals import RefusalError

SESSION_KEY = "last_post"


def remember(request: PlayerRequest) -> None:
    """Call it where the session is saved together with what the post has done."""
    if not request.htmx:
        request.session[SESSION_KEY] = _fingerprint(request)


def is_repeat(request: PlayerRequest) -> bool:
    if request.htmx:
        return False
    request.session.reload()  # the first post may have been saved since this one began
    return request.session.get(SESSION_KEY) == _fingerprint(request)


def report_unless_repeated(request: PlayerRequest, refusal: RefusalError) -> None:
    if not is_repeat(request):
        messages.error(request, str(refusal))


def _fingerprint(request: PlayerRequest) -> str:
    return blake2b(f"{request.path}?{request.POST.urlencode()}".encode(), digest_size=8).hexdigest()
