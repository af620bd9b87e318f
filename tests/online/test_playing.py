import pytest

from games.online import rooms
from games.online.models import Room
from games.players.models import PastGame

STALE = "The game had moved on. This is the current board."
OVER = "This game is over, so nothing was changed."
WATCHING = "You are watching. Only the two players can do that."


def score(page):
    return page.texts("#score dd")


def test_a_game_is_seen_by_all(room):
    assert room.x.text("title") == "Your turn · Tic-Tac-Toe"
    assert room.o.text("title").startswith("Room")
    room.play(14253)
    for page in (room.x, room.o, room.watcher):
        assert (page.board, page.status) == ("XXXOO....", "Winner: X")
        assert not page.has("#hints")
    assert room.watcher.texts("#score div") == ["X Player 1", "draws 0", "O Player 0"]


@pytest.mark.parametrize("htmx", [False, True])
@pytest.mark.parametrize(
    ("moves", "who", "fields", "notice"),
    [
        ("", "o", {}, "It is not your turn."),
        ("", "watcher", {}, WATCHING),
        ("", "watcher", {"do": "resign"}, WATCHING),
        ("", "watcher", {"do": "leave"}, WATCHING),
        ("", "watcher", {"do": "ask-leave"}, WATCHING),
        ("14253", "o", {"do": "ask-resign"}, OVER),
        ("14253", "o", {"do": "withdraw"}, "That offer is no longer open."),
        ("15", "x", {"revision": "1"}, STALE),
        ("15", "x", {"revision": "99"}, STALE),
        ("15", "x", {"revision": None}, STALE),
        ("19", "x", {}, "That square is taken. Choose an empty one."),
        ("", "x", {"square": "x"}, "There is no such square. Choose one on the board."),
        ("14253", "o", {}, OVER),
        ("14253", "o", {"do": "resign"}, OVER),
        ("14253", "o", {"do": "takeback"}, OVER),
        ("1", "o", {"do": "takeback"}, "You have no move to undo."),
        ("1", "o", {"do": "accept"}, "Nobody has asked you for a takeback."),
        ("1", "o", {"do": "rematch"}, "Finish this game first."),
    ],
)
def test_a_refusal_changes_nothing_and_says_why(room, htmx, moves, who, fields, notice):
    page = getattr(room.play(moves), who)
    stored = list(Room.objects.values())
    after = page.press("#square-9", htmx=htmx, **fields)
    assert (after.notice, after.board) == (notice, page.board)
    assert list(Room.objects.values()) == stored


def test_nobody_moves_before_both_have_joined(invited):
    assert invited.x.playable == []
    assert invited.x.play(5).notice == "Wait for a friend to join first."


@pytest.mark.parametrize(
    ("moves", "board", "named"),
    [("159", "X...O....", "X bottom right"), ("51", ".........", "X centre, O top left")],
)
def test_a_takeback_returns_to_before_the_askers_last_move(room, moves, board, named):
    asked = room.play(moves).x.press("Ask to take back")
    assert asked.press("#square-1", do="accept").notice == "Nobody has asked you for a takeback."
    assert room.o.message == f"Allow a takeback? Your friend asks to take back: {named}."
    assert room.o.press("Accept").board == board


def test_a_takeback_can_be_declined(room):
    room.play(1).x.press("Ask to take back")
    assert room.o.press("Decline").board == "X........"
    assert room.x.message == "Waiting for your friend Your friend declined the takeback."


def test_any_move_cancels_a_takeback_request(room):
    room.play(15).x.press("Ask to take back")
    asked = room.o
    room.play(9)
    assert not room.o.has("#accept")
    assert room.o.text("#message small") == "Your friend played on, so there is no takeback."
    assert asked.press("Accept").notice == STALE


def test_a_move_that_crosses_a_takeback_request_is_told_of_it(room):
    unaware = room.play(1).o
    room.x.press("Ask to take back")
    refused = unaware.play(5)
    assert refused.notice == "Your friend has just asked for a takeback. Answer, or move again."
    assert (refused.board, refused.has("#accept")) == ("X........", True)


def test_players_read_of_their_own_actions_as_their_own(room):
    assert room.o.message == "Waiting for your friend You have joined as O."
    assert room.x.message == "Your turn Your friend has joined."
    room.play(1).x.press("Resign").press("Yes, resign")
    assert room.x.message == "You lost You resigned."
    assert room.watcher.message == "O won! X resigned."
    assert room.x.press("Rematch").message == "You lost You resigned. You offered a rematch."
    assert room.o.text("title") == "Your friend offers a rematch. · Tic-Tac-Toe"


def test_a_rematch_swaps_sides_and_keeps_the_score(room):
    offered = room.play(14253).x.press("Rematch")
    assert offered.press("#withdraw", do="rematch").notice == "You have already offered a rematch."
    page = room.o.press("Rematch")
    assert (page.board, page.text(".player[aria-current] dt")) == (".........", "X You")
    assert page.texts("#score div") == ["X You 0", "draws 0", "O Friend 1"]
    assert room.x.texts("#score div") == ["O You 1", "draws 0", "X Friend 0"]
    # The winner of the first game stays on the watcher's left.
    assert room.watcher.texts("#score div") == ["O Player 1", "draws 0", "X Player 0"]
    assert room.play(123546879).watcher.texts("#score div") == [
        "O Player 1",
        "draw 1",
        "X Player 0",
    ]


def test_resigning_works_from_an_older_page_of_this_game_only(room):
    old = room.x
    assert room.play(15).x.board == "X...O...."
    assert old.press("Resign").press("Yes, resign").status == "Winner: O"
    room.x.press("Rematch")
    room.o.press("Rematch")
    assert old.press("Resign").notice == STALE


def test_leaving_resigns_a_game_under_way_and_frees_the_seat(room):
    lobby = room.play(15).o.press("Leave room").press("Yes, leave")
    assert not lobby.has(".past")
    assert lobby.visitor.open("/history/").text(".games strong") == "Lost"
    assert (room.x.status, room.x.has("#link")) == ("Winner: X", True)
    page = room.watcher.press("Join")
    assert (page.board, score(page)) == (".........", ["0", "0", "0"])


def test_leaving_before_the_first_move_is_no_loss(room):
    room.o.press("Leave room").press("Yes, leave")
    assert room.x.status == "Waiting for a friend…"
    assert not PastGame.objects.exists()


def test_a_resignation_before_the_first_move_has_no_review(room):
    assert not room.o.press("Resign").press("Yes, resign").has("#review")
    history = room.people["o"].open("/history/")
    assert history.text(".games .cause") == "You resigned."


def test_a_change_that_lost_the_race_is_tried_on_the_winners_result(room, monkeypatch):
    page, find = room.play(14253).o, rooms.find
    stale = [find(room.code)]
    room.x.press("Rematch")
    monkeypatch.setattr(rooms, "find", lambda code: stale.pop() if stale else find(code))
    assert (page.press("Rematch").board, stale) == (".........", [])


def test_an_offer_shows_outside_the_room(room):
    room.play(14253).x.press("Rematch")
    assert room.o.text("title").startswith("Your friend offers a rematch.")
    assert (
        room.people["o"].open("/online/").text(".has-news strong")
        == "Your friend offers a rematch."
    )
    assert not room.people["x"].open().has("#waiting")


@pytest.mark.parametrize(("who", "button"), [("o", "Decline"), ("x", "Withdraw")])
def test_a_rematch_offer_can_be_ended_by_either(room, who, button):
    room.play(14253).x.press("Rematch")
    assert getattr(room, who).press(button).notice == ""
    assert room.watcher.message.removeprefix("X won! With the top row. ") in (
        "O declined the rematch.",
        "X withdrew the offer.",
    )
    assert room.o.press("Rematch").board == "XXXOO...."


def test_each_reads_the_game_from_their_own_side(room):
    everyone = ("x", "o", "watcher")
    assert room.watcher.message == "Waiting for X You are watching. O has joined."
    room.play(15)
    assert (room.x.message, room.o.message) == (
        "Your turn",
        "Waiting for your friend",
    )
    assert room.o.text("#controls time") == "just now"
    room.play(243)
    assert [getattr(room, who).message for who in everyone] == [
        "You won! With the top row.",
        "You lost The top row needed a block.",
        "X won! With the top row.",
    ]
    assert [room.x.has("[data-mood=win]"), room.o.has("[data-mood=loss]")] == [True, True]
