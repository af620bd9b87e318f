from django.urls import path

from games.views import history, play, review

urlpatterns = [
    path("", play.game, name="play"),
    path("history/", history.history, name="history"),
    path("history/clear/", history.clear, name="clear_history"),
    path("review/<str:moves>/", review.review, name="review"),
]
