from django.urls import path

from games.devices import link_views, views

urlpatterns = [
    path("history/move/", link_views.devices, name="devices"),
    path("history/move/<str:code>/", link_views.link, name="link"),
    path("history/sign-out/<str:number>/", views.sign_out, name="sign_out"),
    path("history/delete/", views.delete_everything, name="delete_everything"),
    path("privacy/", views.privacy, name="privacy"),
]
