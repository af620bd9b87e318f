"""The course, its lessons, and practice on the player's own mistakes."""

import secrets
from dataclasses import replace

from django.contrib import messages
from django.http import HttpRequest, HttpResponse, QueryDict
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods, require_safe

from games.board import forms
from games.core.kinds import Kind
from games.learn import lessons, screens
from games.learn.lessons import Lesson
from games.local import session
from games.local.progress import Progress
from games.local.visitor import Visitor
from games.web import error_pages
from games.web.choices import chosen
from games.web.htmx import HtmxRequest
from games.web.refusals import RefusalError, play_or_refuse
from games.web.responses import fragment, page, see_other
from games.web.waiting import answers_posts_at_once


@require_safe
def course(request: HttpRequest) -> HttpResponse:
    visitor = session.visitor_of(request)
    session.renew(request)
    rows, own = screens.course(visitor.progress), lessons.own_mistakes(visitor)
    context = {
        "rows": rows,
        "begun": any(each.done for each in visitor.progress.lessons.values()),
        "finished": all(row.done == row.total for row in rows),
        "mistakes": {"done": own.done(visitor.progress), "total": own.total},
    }
    return page(request, "learn/course.html", context)


@answers_posts_at_once
@require_http_methods(["GET", "HEAD", "POST"])
def lesson(request: HtmxRequest, name: str) -> HttpResponse:
    if name.lower() == lessons.MISTAKES:
        return see_other(reverse("mistakes"))
    if kind := chosen(name, Kind):
        return _teach(request, session.visitor_of(request), lessons.lesson_of(kind))
    way_on = (reverse("learn"), _("All lessons"))
    return error_pages.show(
        request, 404, _("No such lesson"), _("There are five to choose from."), way_on
    )


@require_http_methods(["GET", "HEAD", "POST"])
def mistakes(request: HtmxRequest) -> HttpResponse:
    visitor = session.visitor_of(request)
    if (own := lessons.own_mistakes(visitor)).positions:
        return _teach(request, visitor, own)
    message = _("Play the computer, and any move that you get wrong will wait for you here.")
    return error_pages.show(
        request, 200, _("No mistakes to practise"), message, (reverse("learn"), _("All lessons"))
    )


@require_http_methods(["GET", "HEAD", "POST"])
def reset(request: HttpRequest) -> HttpResponse:
    if request.method != "POST":
        return page(request, "learn/reset.html", {})
    session.keep(request, replace(session.visitor_of(request), progress=Progress()))
    messages.success(request, _("Your progress is reset."))
    return see_other(reverse("learn"))


def _teach(request: HtmxRequest, visitor: Visitor, lesson: Lesson) -> HttpResponse:
    progress, status = visitor.progress, 200
    if not progress.seed:
        progress = progress._replace(seed=1 + secrets.randbelow(9999))
    if request.method == "POST":
        try:
            progress = _act(request.POST, lesson, progress)
        except RefusalError as refusal:
            messages.error(request, str(refusal))
            status = 422
    if progress != visitor.progress:
        session.keep(request, replace(visitor, progress=progress))
    if request.htmx:
        return fragment(
            request, "learn/lesson.html#update", screens.lesson_page(lesson, progress), status
        )
    if request.method == "POST":
        return see_other(request.path)
    return page(request, "learn/lesson.html", screens.lesson_page(lesson, progress))


def _act(data: QueryDict, lesson: Lesson, progress: Progress) -> Progress:
    action, answered = forms.action(data, screens.Action), lesson.standing(progress).answered
    if action is screens.Action.ANSWER and answered:
        raise RefusalError(_("Only your first answer counts. Press “Next” to go on."))
    if data.get("revision") != screens.revision(lesson, progress):
        raise RefusalError(_("That page was out of date, so nothing was counted."))
    if action is screens.Action.NEXT:
        return lesson.go_on(progress) if answered else progress
    square = forms.square(data)
    play_or_refuse(lesson.question(progress).game, square)
    return lesson.answer(progress, square)
