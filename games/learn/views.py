"""The course, its lessons, and practice on the player's own mistakes."""

from typing import Any

from django.contrib import messages
from django.http import HttpResponse
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods, require_safe
from django_htmx.http import HttpResponseClientRedirect

from games.board.classic import CLASSIC
from games.core.kinds import Kind
from games.learn import lessons, screens
from games.learn.forms import LessonForm
from games.learn.lessons import Lesson, Stage
from games.learn.progress import PREFIX, Progress, lessons_begun, progress_in
from games.players.mistakes import mark_practised
from games.players.saving import PlayerRequest, retry_on_conflict, saving
from games.web import error_pages
from games.web.forgiving_links import chosen
from games.web.refusals import RefusalError, play_or_refuse, valid_or_refuse
from games.web.responses import fragment, page, see_other

OTHER_PAGES = {"mistakes": "mistakes", "reset": "reset_progress"}  # beside the lessons


@require_safe
def course(request: PlayerRequest) -> HttpResponse:
    player = request.session.player
    rows, own = screens.course(player), lessons.own_mistakes(player)
    context = {
        "rows": rows,
        "begun": any(
            progress_in(player.session, each).done for each in lessons_begun(player.session)
        ),
        "finished": all(row.done == row.total for row in rows),
        "mistakes": {"done": own.done(own.progress(player)), "total": own.total},
    }
    return page(request, "learn/course.html", context)


@require_http_methods(["GET", "HEAD", "POST"])
@retry_on_conflict
def lesson(request: PlayerRequest, name: str) -> HttpResponse:
    if page_meant := OTHER_PAGES.get(name.lower()):
        return see_other(reverse(page_meant))
    if kind := chosen(name, Kind):
        return _teach(request, lessons.lesson_of(kind))
    way_on = (reverse("learn"), _("All lessons"))
    return error_pages.show(
        request, 404, _("No such lesson"), _("There are five to choose from."), way_on
    )


@require_http_methods(["GET", "HEAD", "POST"])
@retry_on_conflict
def mistakes(request: PlayerRequest) -> HttpResponse:
    if (own := lessons.own_mistakes(request.session.player)).positions:
        return _teach(request, own)
    if request.htmx or request.method == "POST":  # from a page whose games have been cleared
        return (HttpResponseClientRedirect if request.htmx else see_other)(request.path)
    message = _(
        "Play the classic game against the computer, and any move that you get wrong will wait "
        "for you here."
    )
    return error_pages.show(
        request,
        200,
        _("No classic mistakes to practise"),
        message,
        (reverse("learn"), _("All lessons")),
    )


@require_http_methods(["GET", "HEAD", "POST"])
@retry_on_conflict
def reset(request: PlayerRequest) -> HttpResponse:
    if request.method != "POST":
        return page(request, "learn/reset.html", {})
    if request.session.has_player:
        with saving(request) as player:
            for name in lessons_begun(player.session):
                del request.session[PREFIX + name]
    messages.success(request, _("Your progress is reset."))
    return see_other(reverse("learn"))


def _teach(request: PlayerRequest, lesson: Lesson) -> HttpResponse:
    status = 200
    if request.method == "POST":
        try:
            posted = valid_or_refuse(LessonForm(request.POST, CLASSIC))
            progress = _act(posted, lesson, lesson.progress(request.session.player))
        except RefusalError as refusal:
            messages.error(request, str(refusal))
            status = 422
        else:
            request.session[PREFIX + lesson.name] = progress.as_json()
            with saving(request) as player:
                if lesson.due & progress.done:
                    answered = lesson.shown(progress)
                    mark_practised(player, answered.truncate(answered.length - 1))
                    lesson = lessons.own_mistakes(player)
        if not request.htmx:
            return see_other(request.path)
    context = screens.lesson_page(lesson, request.session.player)
    if request.htmx:
        return fragment(request, "learn/lesson.html#update", context, status)
    return page(request, "learn/lesson.html", context)


def _act(posted: dict[str, Any], lesson: Lesson, progress: Progress) -> Progress:
    """Take an answer, or go on. Raises RefusalError."""
    answers, stage = posted["do"] is screens.Action.ANSWER, lesson.stage(progress)
    is_current = posted["revision"] == screens.revision(lesson, progress)
    is_same_turn = posted["revision"].startswith(f"{progress.turn}-")
    if answers and is_same_turn and stage is Stage.ANSWERED:
        raise RefusalError(screens.first_answer_only())
    if is_current and not answers and stage is Stage.QUESTION:
        raise RefusalError(_("Answer first: choose a square."))
    if not is_current or answers != (stage is Stage.QUESTION):
        raise RefusalError(_("That page was out of date, so nothing was counted."))
    if not answers:
        return lesson.go_on(progress)
    play_or_refuse(lesson.question(progress).game, posted["square"])
    return lesson.answer(progress, posted["square"])
