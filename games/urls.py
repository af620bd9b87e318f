from django.urls import path

from games.views import history, language, lobby, manifest, play, review, room

urlpatterns = [
    path("", play.game, name="play"),
    path("history/", history.history, name="history"),
    path("history/clear/", history.clear, name="clear_history"),
    path("review/<str:moves>/", review.review, name="review"),
    path("online/", lobby.lobby, name="lobby"),
    path("g/<str:code>/", room.room, name="room"),
    path("g/<str:code>/changes/", room.changes, name="room_changes"),
    path("language/", language.switch, name="set_language"),
    path("manifest.json", manifest.manifest, name="manifest"),
]
