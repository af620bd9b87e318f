from django.urls import path

from games.board.ultimate.variant import ULTIMATE
from games.local import views
from games.web.thinking import may_think

urlpatterns = [
    path("", views.game, name="play"),
    path(
        "ultimate/",
        may_think(views.game),
        {"variant": ULTIMATE, "template": "local/ultimate.html"},
        name="ultimate",
    ),
]
