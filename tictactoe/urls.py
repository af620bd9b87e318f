from django.urls import include, path

from tictactoe.health import healthz

urlpatterns = [
    path("", include("games.urls")),
    path("healthz", healthz, name="healthz"),
]

handler400 = "games.views.errors.bad_request"
handler403 = "games.views.errors.forbidden"
handler404 = "games.views.errors.not_found"
handler500 = "games.views.errors.server_error"
