"""No slip costs a game, a score or a seat online."""

from datetime import timedelta

import pytest
from django.utils import timezone

from games.online.models import Room

STALE = "The game had moved on. This is the current board."
OVER = "This game is over, so nothing was changed."


def leave(page):
    return page.press("Leave room").press("Yes, leave")


@pytest.mark.parametrize(
    ("button", "cost"), [("Resign", "a win for your friend"), ("Leave room", "You lose this game")]
)
def test_what_is_final_is_asked_first(room, button, cost):
    room.play(15)
    stored = list(Room.objects.values())
    question = room.x.press(button)
    assert cost in question.message
    assert not question.press("Cancel").has("#resign, #leave")
    assert list(Room.objects.values()) == stored


@pytest.mark.parametrize("action", ["resign", "leave", "free-seat"])
def test_what_is_final_is_refused_from_a_page_that_does_not_say_what_it_showed(room, action):
    assert room.play(15).x.press("#square-9", do=action, revision=None).notice == STALE
    assert room.o.status == "Next player: X"


@pytest.mark.parametrize(("button", "late"), [("Resign", OVER), ("Leave room", STALE)])
def test_a_confirmation_after_the_end_or_a_rematch_changes_nothing(room, button, late):
    question = room.play(1425).o.press(button)
    room.play(3)
    assert question.press("#resign, #leave").notice == late
    room.x.press("Rematch")
    room.o.press("Rematch")
    assert question.press("#resign, #leave").notice == STALE
    assert not room.people["o"].open(str(question.response.url)).has("#resign, #leave")
    assert room.o.texts("#score dd") == ["0", "0", "1"]


@pytest.mark.parametrize("htmx", [False, True], ids=["form", "htmx"])
@pytest.mark.parametrize(
    ("before", "meanwhile", "yes", "cost"),
    [("", 5, "#leave", "You lose this game"), (1425, 3, "#free-seat", "You give up your seat")],
)
def test_a_yes_whose_cost_has_changed_is_asked_anew(room, htmx, before, meanwhile, yes, cost):
    question = room.play(before).o.press("Leave room")
    assert not question.has(yes)
    assert room.play(meanwhile).o.code == 200  # so that an ending has been seen
    stored = list(Room.objects.values())
    again = question.press("Yes, leave", htmx=htmx)
    assert (cost in again.message, again.has(yes)) == (True, True)
    assert list(Room.objects.values()) == stored
    question.press("Yes, leave", do=yes[1:], revision=again.revision)
    assert room.o.has("#join")


def test_leaving_from_a_page_that_has_not_shown_this_game_is_refused(room):
    old = room.play(14253).x.press("Rematch")
    room.o.press("Rematch").play(5)
    page = old.press("Leave room")
    assert (page.notice, page.board, page.has("#leave")) == (STALE, "....X....", False)


@pytest.mark.parametrize("leavers", ["x", "o", "xo", "ox"])
def test_the_same_two_keep_their_score(room, leavers):
    room.play(14253).x.press("Rematch")
    room.o.press("Rematch").play(1)
    room.o.press("Resign").press("Yes, resign")
    for who in leavers:
        leave(getattr(room, who))
    for who in leavers:
        getattr(room, who).press("Join")
    assert (room.x.texts("#score dd"), room.x.board) == (["2", "0", "0"], ".........")


@pytest.mark.parametrize("moves", ["", "14253"])
def test_a_pairs_score_survives_whoever_else_sits_down(room, moves):
    room.play(14253).x.press("Rematch")
    room.o.press("Rematch").play(1)
    leave(room.o)
    for visits in range(2):
        won = visits if moves else 0
        assert room.watcher.press("Join").texts("#score dd") == [str(won), "0", "0"]
        for square in moves:
            (room.watcher if room.watcher.playable else room.x).play(square)
        leave(room.watcher)
        assert room.o.press("Join").texts("#score dd") == ["0", "0", "2"]
        leave(room.o)
    leave(room.x)
    room.x.press("Join")  # the other seat, this time
    assert room.o.press("Join").texts("#score dd") == ["0", "0", "2"]


@pytest.mark.parametrize(
    ("moves", "told"),
    [
        (15, "You won your last game: your friend resigned."),
        (142596, "You won your last game."),
        (14253, "You lost your last game."),
        (123546879, "Your last game was a draw."),
    ],
)
def test_someone_who_was_away_is_told_how_the_last_game_ended_until_they_move(room, moves, told):
    leave(room.play(moves).x)
    room.x.press("Join")
    assert told in room.o.message
    assert room.play(5).o.message == f"Your turn {told}"
    assert "last game" not in room.play(1).o.message + room.watcher.message


def test_those_who_agreed_to_a_rematch_know_how_the_game_ended(room):
    room.play(14253).x.press("Rematch")
    room.o.press("Rematch")
    assert room.play(5).x.message == "Your turn"


def test_everyone_sees_how_a_game_ended_until_the_next_begins(room):
    leave(room.play(15).o)
    for page in (room.x, room.o, room.watcher):
        assert (page.board, page.status) == ("X...O....", "Winner: X")
        assert "resigned" in page.message
    leave(room.x)
    newcomer = room.watcher.press("Join")
    assert (newcomer.message, newcomer.has("#score")) == (
        "Send the link Two others played this game. O resigned.",
        False,
    )
    assert "Your friend joined after this game. O resigned." in room.x.message
    assert newcomer.visitor.open("/online/").text("#rooms strong") == "Waiting for a friend…"


def test_once_the_friend_has_left_rematch_is_gone_and_a_late_press_says_why(room):
    leave(room.play(15).o)
    assert not room.x.has("#rematch")
    assert room.x.press("#square-1", do="rematch").notice == "Wait for a friend to join first."


def test_a_resignation_is_named_beside_a_rematch_offer(room):
    room.play(15).x.press("Resign").press("Yes, resign").press("Rematch")
    assert room.o.message == "You won! Your friend resigned. Your friend offers a rematch."


def test_an_invited_friend_who_sends_a_move_is_asked_to_join(invited):
    assert (
        invited.o.press("Join", do=None, square=5).notice
        == "Press “Join” first, to take the free seat."
    )


def test_among_500_rooms_an_old_one_that_awaits_you_is_listed_first(room):
    Room.objects.update(touched_at=timezone.now() - timedelta(days=9))
    seat = Room.objects.get().x_seat
    Room.objects.bulk_create(Room(x_seat=seat) for _ in range(500))
    lobby = room.people["x"].open("/online/")
    assert lobby.html.select_one("main a")["href"] == room.url


@pytest.mark.parametrize("stuck", [")", ").", "%20see%20you", "%3E", "x/y"])
def test_a_link_works_with_whatever_has_stuck_to_it(invited, visitor, stuck):
    assert visitor.open(invited.url + stuck).response.url.path == invited.url
    assert visitor.open(f"/review/14253/{stuck}").response.url.path == "/review/14253/"


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("/REVIEW/14253", "/review/14253/"),
        ("/review/14253).", "/review/14253/"),
        ("/History/!", "/history/"),
        ("/).", "/"),
        ("/learn/Mistakes", "/learn/mistakes/"),
        ("/History/games.csv.", "/history/games.csv"),
    ],
)
def test_other_links_are_forgiven_too(visitor, typed, meant):
    page = visitor.open(typed)
    assert (page.code, page.response.url.path) == (200, meant)


def test_one_who_comes_back_to_the_other_seat_sees_their_own_score(room):
    leave(room.play(14253).x)
    leave(room.o)
    assert room.o.press("Join").texts("#score dd") == ["0", "0", "1"]


def test_a_friends_request_is_not_worded_above_yes_resign(room):
    address = str(room.play(51).x.press("Resign").response.url)
    room.o.press("Ask to take back")
    question = room.people["x"].open(address)
    assert question.message.endswith(
        "your friend. A takeback request is waiting. Cancel to see it."
    )
    assert question.press("Cancel").has("#accept")


def test_a_takeback_is_not_hidden_by_how_an_earlier_game_ended(room):
    leave(room.play(14253).x)
    room.x.press("Join")
    room.play(51).o.press("Ask to take back")
    room.x.press("Accept")
    room.x.press("Ask to take back")
    assert room.o.press("Accept").message.endswith("You agreed to the takeback.")
    assert room.x.message == "Your turn Your friend agreed to the takeback."
    assert room.play(5).o.message == "Your turn"


@pytest.mark.parametrize(
    ("ending", "name", "told"),
    [
        ("resigned", "Ben", "Ben won: the other player resigned."),
        ("resigned", "", "Your friend won: the other player resigned."),
        ("lost", "Ben", "Ben lost this game."),
    ],
)
def test_an_ending_is_not_put_down_to_someone_who_has_changed_seats(room, ending, name, told):
    leave(room.play(15 if ending == "resigned" else 14253).x)
    leave(room.o)
    own = room.o.press("Join", nickname=name)
    assert own.message.startswith("You won" if ending == "resigned" else "You lost")
    assert (own.text(".player dt").strip(), own.status) == (
        f"X You {name}".strip(),
        "Waiting for a friend…",
    )
    assert told in room.watcher.message
    assert room.watcher.status == "You are invited to play"
