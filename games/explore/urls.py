from django.urls import path

from games.explore import views

urlpatterns = [
    path("explore/", views.explore, name="explore"),
    path("explore/<str:moves>/", views.explore, name="explore"),
    path("explore/<path:moves>", views.explore),  # as people type them
    path("robots.txt", views.robots, name="robots"),
]
