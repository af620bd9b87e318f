"""All that rooms do, they do for Ultimate."""

from random import Random

import pytest

from games.online.models import Room
from games.players.models import PastGame
from tests.support import soak
from tests.support.friends import Friends
from tests.support.linking import link
from tests.support.ultimate import examples, reference


@pytest.fixture
def large(db, arrive):
    friends = Friends(arrive, variant="ultimate")
    friends.o.press("Join")
    return friends


def put_on_the_board(friends, moves):
    """All but the last move, which is played."""
    Room.objects.update(moves=moves[:-2])
    return friends.play([moves[-2:]])


@pytest.mark.parametrize(
    ("variant", "named", "squares"),
    [("ultimate", "Ultimate", 81), ("classic", "classic", 9), (None, "classic", 9)],
)
def test_the_invitation_names_the_game(db, arrive, variant, named, squares):
    friends, game = Friends(arrive, variant=variant), f"{named} tic-tac-toe"
    assert friends.x.text("#game .invitation h2") == f"Invite a friend to {game}"
    invited = friends.o
    assert invited.message.startswith(f"Join the game Play {game}, as O.")
    preview = invited.html.select_one("[property='og:title']")["content"]
    assert (preview, len(invited.board)) == (f"You are invited to play {game}.", squares)


@pytest.mark.parametrize("variant", ["chess", "<b>", "classic\x00", "0"])
def test_an_unknown_game_makes_no_room(db, visitor, variant):
    refused = visitor.open("/online/").press("Create room", variant=variant, nickname="Anna")
    assert (refused.code, refused.notice) == (
        422,
        "There is no such game. Choose one from the list.",
    )
    assert (Room.objects.exists(), refused.has("[value=Anna]")) == (False, True)


@pytest.mark.soak
def test_whole_games_follow_the_rules_and_only_the_player_to_move_can(large):
    rng, turns = Random(1), [large.people["x"], large.people["o"]]
    for _ in range(soak.count(1, 20)):
        moves, games = "", PastGame.objects.filter(side="X")
        while legal := reference.legal(moves):
            mover, other = turns[:: -1 if len(moves) % 4 else 1]
            page = mover.open(large.url)
            assert sorted(page.playable) == legal
            square = rng.choice(legal)
            moves += square
            assert page.press(f"#square-{square}", htmx=True).playable == []
        winner = reference.winner(moves)
        assert other.open(large.url).status == (f"Winner: {winner}" if winner else "It's a draw!")
        assert games.latest("played_at").moves == moves
        large.x.press("Rematch")
        large.o.press("Rematch")
        turns.reverse()


@pytest.mark.parametrize(
    ("square", "notice"),
    [
        (11, "You were sent to another board."),
        (55, "That square is taken. Choose an empty one."),
        (5, "There is no such square. Choose one on the board."),
    ],
)
def test_a_move_against_the_rules_is_refused(large, square, notice):
    assert large.play([55]).o.press("#square-51", square=square).notice == notice
    assert Room.objects.get().moves == "55"


def test_a_classic_room_takes_no_square_of_ultimate(room):
    assert room.x.press("#square-5", square=55).notice.startswith("There is no such square.")


def test_a_takeback_reopens_a_board_that_was_won(large):
    put_on_the_board(large, examples.X_WINS_THE_CENTRE).x.press("Ask to take back")
    assert large.o.message.endswith("Your friend asks to take back: X centre board, top right.")
    large.o.press("Accept")
    assert sorted(large.x.playable) == reference.legal(examples.X_WINS_THE_CENTRE[:-2])
    assert large.x.status.endswith("Next player: X")
    assert "Play in the centre board." in large.x.visitor.open(large.url, htmx=True).status


def test_two_moves_to_take_back_are_told_apart(large):
    asked = large.play([55, 51]).x.press("Ask to take back").message
    assert asked.endswith(
        "You asked to take back: X centre board, centre; O centre board, top left."
    )


def test_no_board_is_framed_before_the_game_or_after_a_resignation(large, arrive):
    assert not Friends(arrive, variant="ultimate").o.has("[data-board].open")
    assert large.play([55]).watcher.has("[data-board].open")
    assert not large.o.press("Resign").press("Yes, resign").has("[data-board].open")


@pytest.mark.parametrize(("moves", "result"), [(examples.X_WINS, "Lost"), (examples.DRAWN, "Draw")])
def test_a_finished_game_is_in_the_history_on_any_device_with_its_review(
    large, arrive, moves, result
):
    review = put_on_the_board(large, moves).o.follow("#review")
    assert review.response.url.path == f"/ultimate/review/{moves}/"
    assert review.html.select_one("#back")["href"] == large.url
    phone = arrive()
    link(large.people["o"], phone)
    history = phone.open("/history/?variant=ultimate&opponent=online")
    assert (history.text(".games strong"), history.text(".versus")[:6]) == (result, "Online")
    assert history.follow(".games li:first-child a").response.url.path == review.response.url.path
    [_, row] = phone.open("/history/games.csv?variant=ultimate").response.text.splitlines()
    assert moves in row.replace(" ", "")
    assert row.endswith(",true") == ("resigned" in history.text(".games li:first-child"))
    assert len(phone.open("/history/games.csv").response.text.splitlines()) == 1
    assert len(phone.open(large.url).board) == 81


def test_an_update_adds_one_move_to_the_list_only_if_the_page_has_all_the_others(large):
    pages = [large.play([square]).watcher for square in (55, 51, 19)]
    for missed, whole, added in [(1, 0, 1), (2, 3, 0)]:
        update = pages[-1 - missed].changes()
        assert len(update.texts("#played li")) == whole
        assert len(update.texts("[data-hx-swap-oob='beforeend:#played'] li")) == added
