from django.urls import include, path
from django.views.i18n import set_language

from tictactoe.health import healthz

urlpatterns = [
    path("", include("games.urls")),
    path("language/", set_language, name="set_language"),
    path("healthz", healthz, name="healthz"),
]

handler400 = "games.views.errors.bad_request"
handler403 = "games.views.errors.forbidden"
handler404 = "games.views.errors.not_found"
handler500 = "games.views.errors.server_error"
