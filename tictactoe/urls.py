from django.conf import settings
from django.urls import include, path
from django.views.generic import RedirectView

from tictactoe.health import PROBES

# A proxy passes the public URL's path on unchanged, so the game simply lives under it.
prefix = f"{settings.PUBLIC_PATH}/".removeprefix("/")

urlpatterns = [
    path(prefix, include("games.urls")),
    *(path(address.removeprefix("/"), view) for address, view in PROBES.items()),
]
if prefix:
    urlpatterns.append(path("", RedirectView.as_view(url=f"/{prefix}")))

handler400 = "games.web.error_pages.bad_request"
handler403 = "games.web.error_pages.forbidden"
handler404 = "games.web.error_pages.not_found"
handler500 = "games.web.error_pages.server_error"
