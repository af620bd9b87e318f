from django.urls import path

from games.live import views

urlpatterns = [path("changes/", views.changes, name="changes")]
