"""Without JavaScript, a double tap posts the same form twice."""

import pytest

from games.online.models import Room
from tests.support import puzzles
from tests.support.friends import Friends
from tests.support.lessons import question

STALE = "The game had moved on. This is the current board."


def twice(page, button):
    first, second = page.press(button), page.press(button)
    assert (second.board, second.notice) == (first.board, "")
    return second


@pytest.mark.parametrize(("button", "board"), [("#square-9", "X...O...X"), ("#undo", "X........")])
def test_a_game_takes_it_once_and_shows_no_error(two_players, button, board):
    assert twice(two_players.play(15), button).board == board


def test_the_same_press_in_another_tab_is_told(two_players, visitor):
    other_tab = visitor.open()
    two_players.play(5)
    assert other_tab.play(5).notice == STALE


def test_so_do_a_lesson_and_a_puzzle(visitor):
    asked = question(visitor.open("/learn/fork/"))
    twice(twice(asked, f"#square-{asked.playable[0]}"), "#next")
    puzzle = visitor.open("/puzzle/7/")
    assert twice(puzzle, f"#square-{puzzles.right_squares(puzzle)[0]}").has("[data-answer=right]")


def test_so_does_a_room(db, arrive):
    room = Friends(arrive)
    twice(room.o, "#join")
    before = room.x
    twice(before, "#square-5")
    assert before.play(1).notice == STALE
    for who, button in [("x", "#takeback"), ("o", "#accept"), ("x", "#square-1")]:
        twice(getattr(room, who), button)
    twice(room.o.press("#ask-resign"), "#resign")
    before_the_offer = room.o
    twice(room.x, "#rematch")
    assert twice(before_the_offer, "#rematch").board == "........."
    assert twice(room.o.press("#ask-leave"), "#free-seat").response.url.path == "/online/"


def test_one_form_makes_one_room(visitor, settings):
    settings.ROOMS_PER_HOUR = 2
    for made in (1, 2):
        lobby = visitor.open("/online/")
        first, second = (lobby.press("Create room", side="random") for _ in range(2))
        assert (second.response.url, Room.objects.count()) == (first.response.url, made)


def test_a_form_whose_room_has_been_used_makes_another(db, arrive):
    lobby = arrive().open("/online/")
    first = lobby.press("Create room").response.url
    arrive().open(first.path).press("Join")
    assert lobby.press("Create room").response.url != first
