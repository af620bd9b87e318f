from django.urls import path

from games.history import views

urlpatterns = [
    path("", views.history, name="history"),
    path("clear/", views.clear, name="clear_history"),
    path("games.csv", views.export, name="export_games"),
]
