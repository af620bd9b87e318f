from django.urls import path

from games.review import views

urlpatterns = [
    path("review/<str:moves>/", views.review, name="review"),
    path("review/<path:moves>", views.review),  # as people type them
    path("ultimate/review/<str:moves>/", views.ultimate_review, name="ultimate_review"),
    path("ultimate/review/<path:moves>", views.ultimate_review),
    path("ultimate/findings/<slug:key>/", views.ultimate_findings, name="ultimate_findings"),
    path("ultimate/explore/", views.ultimate_explore, name="ultimate_explore"),
    path("ultimate/explore/<str:moves>/", views.ultimate_explore, name="ultimate_explore"),
    path("ultimate/explore/<path:moves>", views.ultimate_explore),
]
