"""What linking does to seats, to the scores of rooms, and to online games."""

import pytest

from games.online import rooms
from tests.support.friends import Friends
from tests.support.linking import link


@pytest.fixture
def room(arrive):
    friends = Friends(arrive, nickname="Anna")
    friends.o.press("Join", nickname="Ben")
    return friends


def test_the_friends_open_page_goes_on_as_it_was(room, arrive):
    page, new = room.play(5).o, arrive()
    link(new, room.people["x"])
    assert page.play(1).notice == ""
    assert new.open(room.url).play(9).board == "O...X...X"


@pytest.mark.parametrize("gives_the_code", ["x", "o"])
def test_where_the_two_played_each_other_a_seat_is_freed_and_nobody_loses(room, gives_the_code):
    room.play(142596).x.press("Rematch")
    room.o.press("Rematch")
    room.play(15)
    history = link(room.people[gives_the_code], room.people["xo".replace(gives_the_code, "")])
    assert history.cards() == ["Unfinished vs Player", "O won vs Player"]
    assert (room.x.status, room.o.status) == ("Waiting for a friend…",) * 2
    assert history.press("Continue").board == "X...O...."
    assert room.watcher.press("Join").texts("#score dd") == ["0", "0", "0"]


@pytest.mark.parametrize("someone_else", [False, True])
def test_the_score_of_a_room_that_was_left_comes_along(room, arrive, someone_else):
    new = arrive()
    room.play(14253).x.press("Leave room").press("Yes, leave")
    if someone_else:
        room.watcher.press("Join").press("Leave room").press("Yes, leave")
    link(new, room.people["x"])
    assert new.open(room.url).press("Join").texts("#score dd") == ["1", "0", "0"]


def test_the_scores_of_two_devices_against_one_friend_become_one(room):
    room.play(14253).x.press("Leave room").press("Yes, leave")
    room.watcher.press("Join", nickname="Anna")
    for turn, square in enumerate("14253"):
        before = (room.o if turn % 2 else room.watcher).play(square)
    assert len(room.people["o"].open("/history/").scores()) == 2
    link(room.people["x"], room.people["watcher"])
    assert room.watcher.texts("#score dd") == ["2", "0", "0"]
    assert room.o.revision != before.revision
    assert room.people["o"].open("/history/").scores() == ["vs Anna Won 0 Drawn 0 Lost 2"]


def test_a_friend_inherits_no_score_from_games_between_your_own_two_devices(room):
    room.play(14253).o.press("Leave room").press("Yes, leave")
    link(room.people["x"], room.people["o"])
    assert room.watcher.press("Join").texts("#score dd") == ["0", "0", "0"]


def test_a_move_counts_although_its_player_is_linked_while_it_is_on_its_way(
    room, arrive, monkeypatch
):
    page, larger, find = room.x, arrive(), rooms.find
    for _ in range(2):
        larger.open("/online/").press("Create room")

    def link_and_find(code):
        monkeypatch.undo()
        link(larger, room.people["x"])
        return find(code)

    monkeypatch.setattr(rooms, "find", link_and_find)
    moved = page.play(5)
    assert (moved.notice, moved.board) == ("", "....X....")
