"""The course, its lessons, and practice on the player's own mistakes."""

from dataclasses import replace

from django import forms
from django.contrib import messages
from django.http import HttpResponse
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe
from django_htmx.http import HttpResponseClientRedirect

from games.board.forms import BoardForm, action_field
from games.board.variants import CLASSIC, ULTIMATE, Versus
from games.learn import classic, lessons
from games.learn.context import CourseRow, all_lessons, course_rows, lesson_context
from games.learn.lessons import AnyLesson
from games.learn.progress import PREFIX, lessons_begun, progress_in
from games.learn.puzzles.context import todays_card
from games.learn.ultimate import mistakes as ultimate
from games.players.models import Ending, Player
from games.players.records import mark_practised
from games.players.saving import PlayerRequest, report_refusal, retry_on_conflict, saving
from games.web import error_pages
from games.web.error_pages import NextLink, NotFoundError
from games.web.http import analyses, render_page, require_get_or_post, see_other
from games.web.links import parse_choice
from games.web.refusals import RefusalError, valid_or_refuse

OTHER_PAGES = ("mistakes", "ultimate-mistakes", "reset")  # beside the lessons


class LessonForm(BoardForm):
    do = action_field(lessons.LessonAction)
    revision = forms.CharField(required=False)


@require_safe
def overview(request: PlayerRequest) -> HttpResponse:
    player = request.session.player
    rows, ultimate_rows = course_rows(player, CLASSIC), course_rows(player, ULTIMATE)
    own = _own_mistakes(player)
    context = {
        "puzzle": todays_card(player),
        "rows": rows,
        "finished": all(row.is_done for row in rows),
        "ultimate_rows": ultimate_rows,
        "ultimate_finished": all(row.is_done for row in ultimate_rows),
        "mistakes": own,
        "next_mistakes": min(own, key=lambda row: (row.is_done, not row.lesson.total)).lesson,
        "begun": any(
            progress_in(player.session, each).done for each in lessons_begun(player.session)
        ),
    }
    return render_page(request, "learn/course.html", context)


def _own_mistakes(player: Player) -> list[CourseRow]:
    return [CourseRow.of(game.own_mistakes(player), player) for game in (classic, ultimate)]


@require_get_or_post
@retry_on_conflict
def lesson(request: PlayerRequest, name: str) -> HttpResponse:
    if name.lower() in OTHER_PAGES:
        return see_other(reverse("lesson", args=[name.lower()]))
    if meant := parse_choice(name, all_lessons()):
        return _teach(request, all_lessons()[meant])
    next_link = (reverse("learn"), _("All lessons"))
    raise NotFoundError(_("No such lesson"), _("There are eight to choose from."), next_link)


@require_get_or_post
@retry_on_conflict
def mistakes(request: PlayerRequest) -> HttpResponse:
    if (own := classic.own_mistakes(request.session.player)).positions:
        return _teach(request, own)
    message = _(
        "Play the classic game against the computer, and any move that you get wrong will wait "
        "for you here."
    )
    next_link = (reverse("learn"), _("All lessons"))
    return _nothing_to_practise(request, _("No classic mistakes to practise"), message, next_link)


@analyses
@require_get_or_post
@retry_on_conflict
def ultimate_mistakes(request: PlayerRequest) -> HttpResponse:
    player = request.session.player
    if (own := ultimate.own_mistakes(player)).positions:
        return _teach(request, own)
    message = _("Review a game of Ultimate, and your mistakes in it will wait for you here.")
    return _nothing_to_practise(request, _("No mistakes found yet"), message, _next_link(player))


def _next_link(player: Player) -> NextLink:
    losses = player.games.filter(variant_name=ULTIMATE.name, ending=Ending.LOST, is_reviewed=False)
    past = losses.exclude(versus=Versus.LOCAL).exclude(moves="").newest_first().first()
    if past is None:
        return ULTIMATE.play_url, _("Play Ultimate")
    return past.variant.review_url(past.game, past.viewpoint), _("Review your latest loss")


def _nothing_to_practise(
    request: PlayerRequest, title: str, message: str, next_link: NextLink
) -> HttpResponse:
    # The history was cleared while this page was open, so it has to load again.
    if request.htmx or request.method == "POST":
        return (HttpResponseClientRedirect if request.htmx else see_other)(request.path)
    return error_pages.show(request, 200, title, message, next_link)


@require_get_or_post
@retry_on_conflict
def reset(request: PlayerRequest) -> HttpResponse:
    if request.method != "POST":
        return render_page(request, "learn/reset.html", {})
    if request.session.has_player:
        with saving(request) as player:
            for name in lessons_begun(player.session):
                del request.session[PREFIX + name]
    messages.success(request, _("Your progress is reset."))
    return see_other(reverse("learn"))


def _teach(request: PlayerRequest, lesson: AnyLesson) -> HttpResponse:
    """Show the lesson, after taking the answer or the button that was posted."""
    if request.method != "POST":
        return _render(request, lesson)
    try:
        posted = valid_or_refuse(LessonForm(request.POST, lesson.variant))
        progress = lesson.perform(lesson.progress(request.session.player), posted)
    except RefusalError as refusal:
        report_refusal(request, refusal)
        return _render(request, lesson, 422) if request.htmx else see_other(request.path)

    with saving(request, {PREFIX + lesson.name: progress.as_json()}, remember_post=True) as player:
        if lesson.due & progress.done:  # a mistake that had come back is now answered right
            answered = lesson.shown(progress)
            mark_practised(player, answered.before_last_move())
            lesson = replace(lesson, due=lesson.due - progress.done)
    return _render(request, lesson) if request.htmx else see_other(request.path)


def _render(request: PlayerRequest, lesson: AnyLesson, status: int = 200) -> HttpResponse:
    context = lesson_context(lesson, request.session.player)
    if request.htmx:
        return render_page(request, "learn/lesson.html#update", context, status)
    # Learn has one link, to whichever game has mistakes left, so each links to the other's.
    own = [row.lesson for row in _own_mistakes(request.session.player)] if lesson.is_own else []
    others = [each for each in own if each.total and each.name != lesson.name]
    return render_page(request, "learn/lesson.html", {**context, "other_mistakes": others})
