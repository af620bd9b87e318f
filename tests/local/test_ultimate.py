"""The game page with the large board."""

from random import Random

import pytest

from games.board.variants import ULTIMATE
from games.core.ultimate import opponent
from tests.support.ultimate import examples, reference


def marks(page):
    taken = page.html.select("#board [data-mark=X], #board [data-mark=O]")
    return {square["id"][-2:]: square["data-mark"] for square in taken}


def framed(page):
    return {board["data-board"] for board in page.html.select("[data-board].open")}


@pytest.mark.parametrize(("level", "side"), [("easy", "X"), ("medium", "O")])
def test_a_whole_game_against_the_computer_is_legal_and_scored(visitor, level, side):
    page, rng = visitor.open("/ultimate/").choose(difficulty=level, side=side), Random(1)
    reply = page
    while reply.playable:
        square = rng.choice(reply.playable)
        reply = page.press(f"#square-{square}", htmx=True, revision=reply.revision)
    moves = reply.html.select_one("#review")["href"].split("/")[3]
    played = enumerate(reference.split(moves))
    assert all(square in reference.legal(moves[: 2 * number]) for number, square in played)
    assert (marks(reply), reference.legal(moves)) == (reference.marks(moves), [])
    result = [side, None].index(w) if (w := reference.winner(moves)) in (side, None) else 2
    assert reply.texts("#score dd") == ["1" if n == result else "0" for n in range(3)]
    assert visitor.open().choose(difficulty=level).texts("#score dd") == ["0", "0", "0"]


@pytest.mark.parametrize(
    ("moves", "square", "reason"),
    [
        ("55", "11", "You were sent to another board."),
        ("55", "55", "That square is taken. Choose an empty one."),
        (examples.X_WINS_THE_CENTRE + "35", "59", "That board is closed. Choose an open one."),
        (examples.X_WINS, "22", "This game is over, so nothing was changed."),
        *[
            ("", no, "There is no such square. Choose one on the board.")
            for no in ("5", "10", "100")
        ],
    ],
)
@pytest.mark.parametrize("htmx", [True, False])
def test_a_move_that_the_rules_forbid_is_refused_with_its_reason(
    table, moves, square, reason, htmx
):
    before = table(moves)
    after = before.press("#square-11", htmx=htmx, square=square)
    assert (after.notice, after.code) == (reason, 422 if htmx else 200)
    assert (marks(after), after.revision) == (marks(before), before.revision)


def test_the_classic_board_has_no_two_digit_square_or_position(visitor):
    assert "no such square" in visitor.open().press("#square-5", square="55").notice
    page = visitor.open("/ultimate/").press("#new", do="branch", position="159")
    assert page.notice == "No game can reach that position."


def test_undo_reopens_a_board_and_brings_the_restriction_back(table):
    free = table(examples.X_WINS_THE_CENTRE).play([35])
    assert framed(free) == set("12346789")
    won = free.press("Undo")
    assert (framed(won), won.has("[data-board='5'].won.X")) == ({"3"}, True)
    reopened = won.press("Undo")
    assert (framed(reopened), reopened.has(".board .won")) == ({"5"}, False)


def test_with_every_board_closed_it_is_a_draw_though_squares_are_empty(table):
    page = table(examples.DRAWN[:-2]).play([examples.DRAWN[-2:]])
    assert (page.status, page.playable) == ("It's a draw!", [])
    assert len(marks(page)) < 81


def test_the_reply_is_marked_and_spoken_and_so_is_a_won_board(table):
    page = table(examples.X_WINS_THE_CENTRE[:-2], mode="computer")
    reply = page.press("#square-53", htmx=True)
    [last] = reply.html.select(".last")
    assert (last["id"][-2], last["data-mark"]) == ("3", "O")
    assert reply.text("#status .visually-hidden") == (
        "X plays centre board, top right. X wins the centre board. "
        f"O plays top right board, {reference.PLACES[last['id'][-1]]}."
    )


def test_both_games_run_side_by_side(visitor):
    small = visitor.open().choose(mode="local").play(15)
    large = visitor.open("/ultimate/")
    assert large.html.select_one("[name=mode] [selected]")["value"] == "computer"
    large = large.choose(mode="local").play([55, 51, 19])
    small = small.play(9).press("Undo").press("Hints")  # its page has not gone out of date
    large = large.press("Undo")
    assert (small.notice, large.notice) == ("", "")
    assert visitor.open().board == "X...O...."
    assert marks(visitor.open("/ultimate/")) == {"55": "X", "51": "O"}
    assert not large.has(".star")


def test_a_game_that_was_put_aside_comes_back(table):
    moves = examples.X_WINS[:28]
    page = table(moves).press("New game")
    assert page.message == "X’s turn Your game was put aside."
    assert marks(page.press("Continue")) == reference.marks(moves)


def test_play_from_here_is_practice_and_the_computer_moves_if_it_is_due(table):
    page = table(examples.X_WINS[:28], mode="computer").follow("#step-11")
    assert (page.playable, marks(page)) == ([], reference.marks(examples.X_WINS[:22]))
    practice = page.press("Play from here")
    assert (len(marks(practice)), practice.text("#current")) == (12, "Practice")
    assert marks(practice.press("Continue")) == reference.marks(examples.X_WINS[:28])


def test_a_long_list_of_moves_is_only_added_to(table):
    page = table(examples.X_WINS[:24])
    reply = page.press(f"#square-{examples.X_WINS[24:26]}", htmx=True)
    assert [link["id"] for link in reply.html.select("ol a")] == ["step-12", "step-13"]
    refused = page.press("#square-11", htmx=True)  # that page is out of date
    assert len(refused.html.select("#moves a")) == 14


def test_the_hint_is_one_square_and_a_winning_one_if_there_is_one(table):
    assert len(table().press("Hints").html.select(".star")) == 1
    page = table(examples.X_WINS[:-2])
    [star] = page.html.select("#board button:has(.star)")
    assert reference.winner(examples.X_WINS[:-2] + star["value"]) == "X"
    assert not page.play([star["value"]]).has(".star")


def test_a_win_in_another_tab_while_the_computer_thinks_stands_too(table, visitor, monkeypatch):
    large, small = table("5551", mode="computer"), visitor.open().choose(mode="local").play(1425)

    def overtaken(*arguments):
        monkeypatch.undo()
        assert small.play(3).board == "XXXOO...."
        return opponent.choose_move(*arguments)

    monkeypatch.setitem(vars(ULTIMATE), "choose_move", overtaken)
    assert large.play([19]).board.count("O") == 2
    assert (visitor.open("/ultimate/").board.count("."), visitor.open().board) == (77, "XXXOO....")


def test_the_menu_leads_here(visitor):
    page = visitor.open().choose(difficulty="hard")
    assert page.follow("nav a:nth-child(2)").has("#square-55")


def test_the_game_that_was_put_aside_outlasts_any_practice(table):
    page = table(examples.X_WINS[:28]).press("Undo")
    for position, square in [("55", 51)] * 2 + [(examples.X_WINS[:-2], 95)] * 2:
        page = page.press("#new", do="retry", position=position, opponent="local").play([square])
    assert marks(page.press("Continue")) == reference.marks(examples.X_WINS[:26])


def test_three_more_levels_are_for_ultimate_alone_and_each_has_its_own_score(visitor, table):
    def levels(page):
        return [each["value"] for each in page.html.select("[name=difficulty] option")]

    assert levels(table()) == ["easy", "medium", "tricky", "tough", "hard", "master"]
    assert levels(visitor.open()) == ["beginner", "easy", "medium", "hard"]
    assert table().texts("[name=difficulty] option")[2:5] == ["3 · Tricky", "4 · Tough", "5 · Hard"]
    assert table().choose(difficulty="beginner").notice != ""
    assert visitor.open().choose(difficulty="tough").notice != ""
    assert visitor.open("/review/15/?vs=tough").press("#retry").text("#level") == "Medium"
    won = table(examples.X_WINS[:-2], mode="computer", difficulty="tricky")
    won = won.play([examples.X_WINS[-2:]])
    assert won.texts("#score dd") == ["1", "0", "0"]
    assert won.choose(difficulty="tough").texts("#score dd") == ["0", "0", "0"]
    assert ",tricky," in visitor.open("/history/games.csv?variant=ultimate").response.text
