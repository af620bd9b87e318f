from functools import partial

from django.urls import path

from games.board.ultimate.variant import ULTIMATE
from games.local import views
from games.web.workloads import searches

urlpatterns = [
    path("", views.game, name="play"),
    path(
        "ultimate/",
        searches(partial(views.game, variant=ULTIMATE, template="local/ultimate.html")),
        name="ultimate",
    ),
]
