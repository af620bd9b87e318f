"""The course, its lessons, and practice on the player's own mistakes."""

import secrets
from dataclasses import replace
from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods, require_safe
from django_htmx.http import HttpResponseClientRedirect

from games.board.classic import CLASSIC
from games.core.kinds import Kind
from games.learn import lessons, screens
from games.learn.forms import LessonForm
from games.learn.lessons import Lesson, Stage
from games.local import session
from games.local.progress import Progress
from games.local.visitor import Visitor
from games.web import error_pages
from games.web.forgiving_links import chosen
from games.web.htmx import HtmxRequest
from games.web.refusals import RefusalError, play_or_refuse, valid_or_refuse
from games.web.responses import fragment, page, see_other

OTHER_PAGES = {"mistakes": "mistakes", "reset": "reset_progress"}  # beside the lessons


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


@require_http_methods(["GET", "HEAD", "POST"])
def lesson(request: HtmxRequest, name: str) -> HttpResponse:
    if page_meant := OTHER_PAGES.get(name.lower()):
        return see_other(reverse(page_meant))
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
    if request.htmx or request.method == "POST":  # from a page whose games have been cleared
        return (HttpResponseClientRedirect if request.htmx else see_other)(request.path)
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
            progress = _act(valid_or_refuse(LessonForm(request.POST, CLASSIC)), lesson, progress)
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


def _act(posted: dict[str, Any], lesson: Lesson, progress: Progress) -> Progress:
    answers, stage = posted["do"] is screens.Action.ANSWER, lesson.stage(progress)
    if answers and stage is Stage.ANSWERED:
        raise RefusalError(screens.first_answer_only())
    is_current = posted["revision"] == screens.revision(lesson, progress)
    if not is_current or answers != (stage is Stage.QUESTION):
        raise RefusalError(_("That page was out of date, so nothing was counted."))
    if not answers:
        return lesson.go_on(progress)
    play_or_refuse(lesson.question(progress).game, posted["square"])
    return lesson.answer(progress, posted["square"])
