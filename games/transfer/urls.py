from django.urls import path

from games.transfer import views

urlpatterns = [
    path("", views.start, name="move"),
    path("<str:code>/", views.pending, name="pending_move"),
]
