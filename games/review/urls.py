from django.urls import path

from games.review import views

urlpatterns = [
    path("<str:moves>/", views.review, name="review"),
    path("<path:moves>", views.review),  # as people type them
]
