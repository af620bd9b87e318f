from django.urls import path

from games.devices import key_views, link_views, views

urlpatterns = [
    path("history/move/", link_views.devices, name="devices"),
    path("history/move/<str:code>/", link_views.link, name="link"),
    path("history/new-key/", key_views.make, name="make_key"),
    path("history/key/", key_views.use, name="use_key"),
    path("history/key/<str:key>/", key_views.link, name="key_link"),
    path("history/wrong-key/", key_views.wrong, name="wrong_key"),
    path("history/withdraw/<str:number>/", key_views.withdraw, name="withdraw_key"),
    path("history/sign-out/<str:number>/", views.sign_out, name="sign_out"),
    path("history/delete/", views.delete_everything, name="delete_everything"),
    path("privacy/", views.privacy, name="privacy"),
]
