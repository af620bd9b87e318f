from django.urls import path

from games.views import history, play

urlpatterns = [
    path("", play.game, name="play"),
    path("history/", history.history, name="history"),
]
