"""What an ending learns from its review, and what that leaves in the player's record."""

import re

import pytest

from games.core import notation
from games.players.models import Mistake, PastGame
from tests.support import linking, progress, store
from tests.support.friends import Friends
from tests.support.ultimate import examples, study

LOST = examples.WIN_THROWN_AWAY  # by O


@pytest.fixture
def lost(table):
    return table(LOST, mode="computer", side="O")


@pytest.fixture
def reviewed(arrive):
    """O's accuracy and deciding move, as a stranger's review has them."""
    page = study.reviewed(arrive(), LOST)
    deciding = int(page.html.select_one("[data-deciding]")["data-move"])
    return study.accuracies(arrive(), LOST)["O"], deciding


def stored():
    return list(PastGame.objects.values_list("accuracy", "deciding_move"))


def test_an_ending_asks_once_and_says_what_the_review_and_history_do(visitor, lost, reviewed):
    percent, move = reviewed
    said = f"It slipped on move {move}. Accuracy {percent}%."
    assert (lost.text("#findings"), stored()) == ("", [(None, None)])
    assert "Medium · to be reviewed" in visitor.open("/history/").cards()[0]
    assert study.findings(lost).text("body") == said
    again = visitor.open("/ultimate/")
    assert (again.text("#findings"), again.has("[data-review]")) == (said, False)
    assert visitor.open("/history/").cards() == [
        f"Lost Missed a forced win Medium · {percent}% accuracy Ultimate"
    ]


@pytest.mark.parametrize("has_the_answer", [True, False])
def test_try_again_goes_back_to_the_deciding_move(visitor, lost, reviewed, has_the_answer):
    if has_the_answer:
        study.findings(lost)
    page = lost.press("Try again")
    assert f"Try move {reviewed[1]} again." in page.message
    assert store.moves(visitor, "ultimate") == LOST[: 2 * (reviewed[1] - 1)]


def test_a_win_has_only_its_accuracy_and_two_at_one_device_ask_nothing(table):
    won = table(LOST, mode="computer", side="X")
    assert re.fullmatch(r"Accuracy \d+%\.", study.findings(won).text("body"))
    assert not won.has("#again")
    assert not table(LOST).has("[data-review], #again")


def test_no_move_is_blamed_where_the_review_says_that_none_clearly_decided_it(visitor, table):
    game, _ = progress.game_between("hard", "hard", 2)
    moves, loser = notation.write(game), game.board.outcome.winner.other
    at_the_end = study.reviewed(visitor, moves, f"step={game.length}")
    assert "No single move clearly decided it." in at_the_end.message
    ending = table(moves, mode="computer", side=loser)
    assert study.findings(ending).text("body") == "Accuracy 100%."
    assert not visitor.open("/history/").has(".cause")
    closest = at_the_end.html.select_one("[data-deciding]")["data-move"]
    assert f"Try move {closest} again." in ending.press("Try again").message


def test_too_short_a_game_has_no_figure(visitor, table):
    ending = table(examples.X_WINS, mode="computer", side="O")
    assert "Accuracy" not in study.findings(ending).response.text
    assert study.accuracies(visitor, examples.X_WINS) == {}
    assert not visitor.open("/history/").has("#trend")


def test_practice_gets_no_accuracy_and_is_not_retried_before_its_start(visitor, table):
    table(LOST[:-4], mode="computer", side="O")
    own = {"mode": "computer", "difficulty": "medium", "side": "O"}
    store.change_play(visitor, "ultimate", practice_setup=own, start=39)
    ending = table(LOST, **own)
    assert (study.findings(ending).response.text.strip(), stored()) == ("", [(None, None)])
    ending.press("Try again")
    assert store.moves(visitor, "ultimate") == LOST[:78]


def test_reloads_tabs_and_devices_store_it_once(arrive, visitor, lost, reviewed):
    linking.link(visitor, other := arrive())
    second = other.open("/ultimate/")
    study.findings(lost)
    Mistake.objects.update(is_due=False)
    PastGame.objects.update(accuracy=1)
    study.findings(lost), study.findings(second), study.reviewed(other, LOST, "as=X")
    assert stored() == [(1, reviewed[1])]
    assert set(Mistake.objects.values_list("is_due", flat=True)) == {False}


def test_a_game_that_an_earlier_version_reviewed_gets_it_and_no_mistake_again(
    visitor, lost, reviewed
):
    PastGame.objects.update(is_reviewed=True)
    study.reviewed(visitor, LOST)
    assert (stored(), Mistake.objects.count()) == ([reviewed], 0)


@pytest.mark.parametrize("is_in_time", [True, False])
def test_undo_takes_it_back(visitor, lost, is_in_time):
    if is_in_time:
        study.findings(lost)
    page = lost.press("Undo", htmx=True)
    assert (page.text("#findings"), study.findings(lost).response.text.strip()) == ("", "")
    assert (stored(), visitor.open("/history/").has("#trend")) == ([], False)


def test_nobody_elses_look_changes_the_record(arrive, lost):
    stranger = arrive().open().play(5).visitor
    study.reviewed(stranger, LOST, "as=O&vs=medium")
    answer = stranger.open(lost.html.select_one("[data-review]")["data-review"], htmx=True)
    assert (answer.response.text.strip(), stored()) == ("", [(None, None)])


@pytest.mark.parametrize("is_the_host", [True, False])
def test_it_survives_linking_and_goes_with_clear_history(
    arrive, visitor, lost, reviewed, is_the_host
):
    study.findings(lost)
    other = arrive()
    other.open().choose(mode="local").play(14253).press("New game").play(14253)
    linking.link(*[visitor, other][:: 1 if is_the_host else -1])
    assert other.open("/history/").text("#trend strong") == f"{reviewed[0]}%"
    cleared = other.open("/history/clear/").press("Clear history")
    assert not cleared.has("#trend, #advice, [data-beaten=true]")
    assert stored() == []


def test_of_two_copies_of_an_imported_game_the_reviewed_one_stays(arrive, visitor, lost, reviewed):
    other = arrive()
    other.open().choose(mode="local").play(14253)
    store.add(other, list(PastGame.objects.filter(variant_name="ultimate")))
    study.findings(lost)
    linking.link(other, visitor)
    assert set(stored()) == {(None, None), reviewed}
    assert len(stored()) == 2


def test_in_a_room_each_player_gets_their_own_and_the_loser_tries_again(arrive, reviewed):
    room = Friends(arrive, variant="ultimate")
    room.o.press("Join")
    room.play(re.findall("..", LOST))
    assert not room.watcher.has("[data-review]")
    study.findings(room.x), study.findings(room.o)
    assert room.x.text("#findings") == f"Accuracy {study.accuracies(arrive(), LOST)['X']}%."
    ending = room.o
    assert ending.text("#findings") == "It slipped on move {1}. Accuracy {0}%. Try again".format(
        *reviewed
    )
    page = ending.press("Try again")
    assert (page.response.url.path, page.text("#current")) == ("/ultimate/", "Practice")
    assert f"Try move {reviewed[1]} again." in page.message
    page.press("New game")
    room.people["o"].open("/history/clear/").press("Clear history")
    assert ending.press("Try again").notice == "That game is no longer in your history."
    assert room.o.text("#findings") == ""
