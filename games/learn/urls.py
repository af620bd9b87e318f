from django.urls import path

from games.learn import views
from games.learn.puzzles import views as puzzles

urlpatterns = [
    path("learn/", views.overview, name="learn"),
    path("learn/mistakes/", views.mistakes, name="mistakes"),
    path("learn/ultimate-mistakes/", views.ultimate_mistakes, name="ultimate_mistakes"),
    path("learn/reset/", views.reset, name="reset_progress"),
    path("learn/<str:name>/", views.lesson, name="lesson"),
    path("puzzle/", puzzles.daily, name="puzzle"),
    path("puzzle/<str:typed>/", puzzles.numbered, name="puzzle"),
    path("puzzle/<path:typed>", puzzles.numbered),  # as people type them
]
