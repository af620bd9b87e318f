"""Every route of the game.

A `<path:…>` route takes a link as people type it, and its view redirects to the proper one.
"""

from django.conf import settings
from django.urls import path, re_path

from games.devices import key_views
from games.devices import views as devices
from games.explore import views as explore
from games.groups import views as groups
from games.history import views as history
from games.learn import views as learn
from games.learn.puzzles import views as puzzles
from games.live import views as live
from games.lobby import views as lobby
from games.local import views as local
from games.online import views as online
from games.push import views as push
from games.review import views as review
from games.web import views as web

LANGUAGE_CODES = "|".join(code for code, name in settings.LANGUAGES)

urlpatterns = [
    # Playing on this device
    path("", local.classic, name="play"),
    path("ultimate/", local.ultimate, name="ultimate"),
    # Playing online
    path("online/", lobby.lobby, name="lobby"),
    path("g/<str:code>/", online.room, name="room"),
    path("changes/", live.changes, name="changes"),
    path("group/<str:code>/", groups.group, name="group"),
    path("group/<str:code>/name/", groups.rename, name="group_rename"),
    path("group/<str:code>/leave/", groups.leave, name="group_leave"),
    path("group/<str:code>/manage/", groups.manage, name="group_manage"),
    path("group/<str:code>/remove/<int:number>/", groups.remove, name="group_remove"),
    path("group/<str:code>/clear/", groups.clear, name="group_clear"),
    path("group/<str:code>/delete/", groups.delete, name="group_delete"),
    # History and devices
    path("history/", history.history, name="history"),
    path("history/clear/", history.clear, name="clear_history"),
    path("history/games.csv", history.export, name="export_games"),
    path("history/move/", devices.overview, name="devices"),
    path("history/move/<str:code>/", devices.link, name="link"),
    path("history/new-key/", key_views.make, name="make_key"),
    path("history/key/", key_views.use, name="use_key"),
    path("history/key/<str:key>/", key_views.link, name="key_link"),
    path("history/wrong-key/", key_views.wrong, name="wrong_key"),
    path("history/withdraw/<str:number>/", key_views.withdraw, name="withdraw_key"),
    path("history/sign-out/<str:number>/", devices.sign_out, name="sign_out"),
    path("history/delete/", devices.delete_everything, name="delete_everything"),
    path("privacy/", devices.privacy, name="privacy"),
    # Turn notices. A browser fetches the first two by itself: without a name, they are no visit.
    path("worker.js", push.worker),
    path("push/status/", push.status),
    path("push/key/", push.key, name="push_key"),
    path("push/subscribe/", push.subscribe, name="subscribe"),
    path("push/unsubscribe/<int:device>/", push.unsubscribe, name="unsubscribe"),
    # Lessons and puzzles
    path("learn/", learn.overview, name="learn"),
    path("learn/mistakes/", learn.mistakes, name="mistakes"),
    path("learn/ultimate-mistakes/", learn.ultimate_mistakes, name="ultimate_mistakes"),
    path("learn/reset/", learn.reset, name="reset_progress"),
    path("learn/<str:name>/", learn.lesson, name="lesson"),
    path("puzzle/", puzzles.daily, name="puzzle"),
    path("puzzle/<str:typed>/", puzzles.numbered, name="puzzle"),
    path("puzzle/<path:typed>", puzzles.numbered),
    # The explorer, reviews and the analysis board
    path("explore/", explore.explore, name="explore"),
    path("explore/<str:moves>/", explore.explore, name="explore"),
    path("explore/<path:moves>", explore.explore),
    path("review/<str:moves>/", review.classic_review, name="review"),
    path("review/<path:moves>", review.classic_review),
    path("ultimate/review/<str:moves>/", review.ultimate_review, name="ultimate_review"),
    path("ultimate/review/<path:moves>", review.ultimate_review),
    path("ultimate/findings/<slug:key>/", review.ultimate_findings, name="ultimate_findings"),
    path("ultimate/explore/", review.ultimate_explore, name="ultimate_explore"),
    path("ultimate/explore/<str:moves>/", review.ultimate_explore, name="ultimate_explore"),
    path("ultimate/explore/<path:moves>", review.ultimate_explore),
    # The site itself
    path("language/", web.switch_language, name="set_language"),
    path("manifest.json", web.manifest, name="manifest"),
    path("robots.txt", web.robots, name="robots"),
    re_path(rf"^(?P<code>{LANGUAGE_CODES})/(?P<rest>(?:\w.*)?)$", web.language_prefix),
]
