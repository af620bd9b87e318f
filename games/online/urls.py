from django.urls import path

from games.online import polls, views

urlpatterns = [
    path("online/", views.lobby, name="lobby"),
    path("online/rooms/", polls.listed_rooms, name="listed_rooms"),
    path("online/waiting/", polls.waiting, name="waiting"),
    path("g/<str:code>/", views.room, name="room"),
    path("g/<str:code>/changes/", views.changes, name="room_changes"),
]
