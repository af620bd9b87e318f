from django.urls import path

from games.online import views

urlpatterns = [
    path("online/", views.lobby, name="lobby"),
    path("g/<str:code>/", views.room, name="room"),
]
