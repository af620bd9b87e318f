"""The course, its lessons, and practice on the player's own mistakes."""

from dataclasses import replace
from typing import Any

from django.contrib import messages
from django.http import HttpResponse
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods, require_safe
from django_htmx.http import HttpResponseClientRedirect

from games.board.variants.base import Versus, Viewpoint
from games.board.variants.classic import CLASSIC
from games.board.variants.ultimate import ULTIMATE
from games.core.board import Mark
from games.learn import course, screens
from games.learn.classic import lessons as classic
from games.learn.forms import LessonForm
from games.learn.lessons import AnyLesson, Stage
from games.learn.progress import PREFIX, Progress, lessons_begun, progress_in
from games.learn.puzzles.screens import todays_card
from games.learn.ultimate import mistakes as ultimate
from games.players import repeated_posts
from games.players.mistakes import mark_practised
from games.players.models import Ending, Player
from games.players.saving import PlayerRequest, retry_on_conflict, saving
from games.web import error_pages
from games.web.http import analyses, fragment, page, see_other
from games.web.links import parse_choice
from games.web.refusals import RefusalError, valid_or_refuse

OTHER_PAGES = ("mistakes", "ultimate-mistakes", "reset")  # beside the lessons


@require_safe
def overview(request: PlayerRequest) -> HttpResponse:
    player = request.session.player
    rows, ultimate_rows = course.rows(player, CLASSIC), course.rows(player, ULTIMATE)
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
    return page(request, "learn/course.html", context)


def _own_mistakes(player: Player) -> list[course.Row]:
    return [course.Row.of(game.own_mistakes(player), player) for game in (classic, ultimate)]


@require_http_methods(["GET", "HEAD", "POST"])
@retry_on_conflict
def lesson(request: PlayerRequest, name: str) -> HttpResponse:
    if name.lower() in OTHER_PAGES:
        return see_other(reverse("lesson", args=[name.lower()]))
    if meant := parse_choice(name, course.lessons()):
        return _teach(request, course.lessons()[meant])
    way_on = (reverse("learn"), _("All lessons"))
    return error_pages.show(
        request, 404, _("No such lesson"), _("There are eight to choose from."), way_on
    )


@require_http_methods(["GET", "HEAD", "POST"])
@retry_on_conflict
def mistakes(request: PlayerRequest) -> HttpResponse:
    if (own := classic.own_mistakes(request.session.player)).positions:
        return _teach(request, own)
    message = _(
        "Play the classic game against the computer, and any move that you get wrong will wait "
        "for you here."
    )
    way_on = (reverse("learn"), _("All lessons"))
    return _nothing_to_practise(request, _("No classic mistakes to practise"), message, way_on)


@analyses
@require_http_methods(["GET", "HEAD", "POST"])
@retry_on_conflict
def ultimate_mistakes(request: PlayerRequest) -> HttpResponse:
    player = request.session.player
    if not (own := ultimate.own_mistakes(player)).positions:
        message = _("Review a game of Ultimate, and your mistakes in it will wait for you here.")
        return _nothing_to_practise(request, _("No mistakes found yet"), message, _way_on(player))
    return _teach(request, own)


def _way_on(player: Player) -> tuple[str, str]:
    losses = player.games.filter(variant_name=ULTIMATE.name, ending=Ending.LOST, is_reviewed=False)
    past = losses.exclude(versus=Versus.LOCAL).exclude(moves="").newest_first().first()
    if past is None:
        return ULTIMATE.play_url, _("Play Ultimate")
    resigned = Mark(past.resigned) if past.resigned else None
    viewpoint = Viewpoint(past.own_side, Versus(past.versus), resigned)
    return past.variant.review_url(past.game, viewpoint), _("Review your latest loss")


def _nothing_to_practise(
    request: PlayerRequest, title: str, message: str, way_on: tuple[str, str]
) -> HttpResponse:
    if request.htmx or request.method == "POST":  # from a page whose games have been cleared
        return (HttpResponseClientRedirect if request.htmx else see_other)(request.path)
    return error_pages.show(request, 200, title, message, way_on)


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


def _teach(request: PlayerRequest, lesson: AnyLesson) -> HttpResponse:
    status = 200
    if request.method == "POST":
        try:
            posted = valid_or_refuse(LessonForm(request.POST, lesson.variant))
            progress = _act(posted, lesson, lesson.progress(request.session.player))
        except RefusalError as refusal:
            repeated_posts.report_unless_repeated(request, refusal)
            status = 422
        else:
            request.session[PREFIX + lesson.name] = progress.as_json()
            repeated_posts.remember(request)
            with saving(request) as player:
                if lesson.due & progress.done:
                    answered = lesson.shown(progress)
                    mark_practised(player, answered.truncate(answered.length - 1))
                    lesson = replace(lesson, due=lesson.due - progress.done)
        if not request.htmx:
            return see_other(request.path)
    context = screens.lesson_page(lesson, request.session.player)
    if request.htmx:
        return fragment(request, "learn/lesson.html#update", context, status)
    if lesson.is_own:  # Learn has one link, to whichever game has mistakes left
        own = [row.lesson for row in _own_mistakes(request.session.player) if row.lesson.total]
        context["other_mistakes"] = [each for each in own if each.name != lesson.name]
    return page(request, "learn/lesson.html", context)


def _act(posted: dict[str, Any], lesson: AnyLesson, progress: Progress) -> Progress:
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
    return lesson.answer(progress, posted["square"])
