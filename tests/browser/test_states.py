"""Every page and state is reached once, and then put through all of its checks."""

from urllib.parse import urljoin

import pytest
from django.conf import settings

from tests.browser import checks
from tests.browser.states import PASSING, STATES
from tests.support import soak

WITH_A_BOARD = [
    *["empty", "thinking", "won", "drawn", "lost", "won_against_the_computer", "hints"],
    *["lost_on_the_first_move", "lost_on_the_second_move", "third_loss_with_a_win_passed_over"],
    *["put_aside", "continued_over_another_game", "practice", "retry_with_a_game_put_aside"],
    *["practice_lost_with_a_game_put_aside", "last_step_of_that_practice", "out_of_date"],
    *["offline_in_that_practice", "past_position", "stepped_to_the_end", "two_players_under_way"],
    *["nothing_to_undo", "review", "review_of_a_trap", "review_of_a_resignation", "mistakes"],
    *["lesson", "lesson_wrong", "lesson_rule", "end_of_a_round", "lesson_finished"],
    *["invitation", "invitation_with_qr_code", "invited", "waiting_for_a_move", "resigned"],
    *["asked_for_a_takeback", "asked_to_resign", "asked_to_leave", "asked_to_free_the_seat"],
    *["offered_a_rematch", "offering_a_rematch", "odd_names_offered_a_rematch", "left_alone"],
    *["invited_after_a_game", "back_after_a_missed_ending", "watching", "reconnecting"],
    *["joining_with_a_name_too_long", "names_that_begin_alike"],
    *["puzzle", "puzzle_wrong", "puzzle_hint", "puzzle_answer", "puzzle_solved"],
    "another_puzzle_solved",
    *[name for name in STATES if name.startswith("group_room_")],
    *[name for name in STATES if name.startswith("ultimate_") and "rules" not in name],
]
LARGE_TEXT = [
    *["third_loss_with_a_win_passed_over", "practice_lost_with_a_game_put_aside", "invitation"],
    *["offered_a_rematch", "review", "lesson_rule", "lesson_wrong", "end_of_a_round"],
    *["history_unfolded", "history_with_a_trend", "ultimate_room_lost"],
    *["explorer_start", "explorer_exercise", "help_unfolded"],
    *["ultimate_free_choice", "ultimate_lost", "ultimate_deciding_move", "ultimate_analysis_board"],
    *["ultimate_invited", "ultimate_room_takeback", "odd_names_in_the_lobby"],
    *["puzzle_wrong", "puzzle_solved", "course_after_the_puzzle", "explorer_pruning"],
    *["group_with_odd_names", "group_of_two", "group_managed", "group_removing", "group_room_lost"],
]
WITH_A_SHEET = ["settings_unfolded", "ultimate_rules", "room_unfolded"]
LOOKS = [("light", 1280), ("dark", 320)]
NEED_SCRIPTS = {
    "thinking",
    "ultimate_thinking",
    "reconnecting",
    "offline_in_that_practice",
}


def reload_in_english(page):
    english = {"name": settings.LANGUAGE_COOKIE_NAME, "value": "en", "url": urljoin(page.url, "/")}
    page.context.add_cookies([english])
    page.reload()
    assert page.locator("html").get_attribute("lang") == "en"
    return page


def cases():
    """German, whose words are longer. A soak also reaches each in English, and without scripts."""
    every = [
        (name, language, scripts)
        for name in STATES
        for language in ("de", "en")
        for scripts in (True, False)
        if scripts or (name in WITH_A_BOARD and name not in NEED_SCRIPTS)
    ]
    return soak.count([each for each in every if each[1:] == ("de", True)], every)


@pytest.mark.soak
@pytest.mark.parametrize(("name", "language", "scripts"), cases())
def test_state(new_browser, name, language, scripts):
    is_for_a_phone = name in [*WITH_A_BOARD, *WITH_A_SHEET, *LARGE_TEXT]
    tabs, device = [], checks.PHONE if is_for_a_phone else {"reduced_motion": "reduce"}

    def new(**options):
        tabs.append(new_browser(scripts, locale=language, **device, **options))
        return tabs[-1]

    page = STATES[name](new).page
    if name in WITH_A_BOARD:
        checks.assert_fits(page)
    if name in WITH_A_SHEET:
        checks.assert_sheet_shows_whole(page)
    if name in LARGE_TEXT:
        checks.assert_reflows_with_large_text(page)
    if scripts:
        with checks.with_a_mouse(page):
            # axe-core takes most of the time, so outside a soak the states take the looks in turn.
            turn = list(STATES).index(name) % len(LOOKS)
            checks.assert_accessible(page, LOOKS, axe_looks=soak.count([LOOKS[turn]], LOOKS))
    if language == "de" and scripts and name in WITH_A_BOARD and name not in PASSING:
        checks.assert_fits(reload_in_english(page), checks.SMALL_SCREENS)
    for tab in tabs:
        tab.forget_failed_requests()
