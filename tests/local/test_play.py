import pytest

from tests.support import store

EMPTY = "........."


def test_a_first_visit_is_x_against_the_medium_computer(visitor):
    page = visitor.open()
    assert (page.board, page.status) == (EMPTY, "Next player: X")
    assert page.texts("option[selected]") == ["vs Computer", "Medium", "X"]
    assert page.text(".player[aria-current] dt") == "X You"
    assert page.has("#undo[aria-disabled]")


def test_one_request_brings_the_move_and_the_reply(visitor):
    reply = visitor.open().choose(difficulty="hard").press("#square-1", htmx=True)
    assert reply.board == "X...O...."
    assert reply.status == "X plays top left. O plays centre. Next player: X"
    assert reply.text("#last-move") == "Last move: O, centre"
    assert reply.has("#square-5.last")
    assert not reply.has("header")
    assert not reply.response.history


def test_without_javascript_a_move_redirects_to_the_page(two_players):
    page = two_players.play(5)
    assert [step.status_code for step in page.response.history] == [303]
    assert page.html.select_one("#square-5")["aria-label"] == "centre, X"
    assert page.html.select_one("#square-1")["aria-label"] == "top left, empty"


def test_x_can_win_on_the_ninth_move(two_players):
    assert two_players.play(123456879).status == "Winner: X"


def test_a_draw_names_no_next_player(two_players):
    page = two_players.play(123546879)
    assert page.status == "It's a draw!"
    assert not page.has(".player[aria-current], [data-plays]")


def test_both_lines_of_a_double_win_are_shown(two_players):
    page = two_players.play(253648791)
    assert [square["value"] for square in page.html.select("#board .win")] == list("12347")
    assert [path["d"] for path in page.html.select(".board .strikes path")] == [
        "M1 5l28 0",
        "M5 1l0 28",
    ]


def test_only_moves_that_leave_the_game_open_expect_a_reply(visitor):
    page = visitor.open().press("#new", do="branch", position="1425")
    assert [square["value"] for square in page.html.select("[data-reply]")] == list("6789")


def test_undo_takes_back_one_move_between_two_players_even_after_the_end(two_players, visitor):
    page = two_players.play(14253).press("Undo")
    assert page.board == "XX.OO...."
    assert store.session(visitor)["classic"]["moves"] == [1, 4, 2, 5]


def test_undo_takes_back_the_computers_reply_too(visitor):
    assert visitor.open().play(5).press("Undo").board == EMPTY


def test_undo_after_your_winning_move_takes_back_that_move_alone(visitor):
    page = visitor.open().press("#new", do="branch", position="1425").play(3)
    assert page.press("Undo").board == "XX.OO...."


def test_as_o_the_computers_opening_cannot_be_undone(visitor):
    page = visitor.open().choose(side="O")
    assert page.board.count("X") == 1
    assert page.has("#undo[aria-disabled]")
    after = page.press("Undo")
    assert (after.board, after.notice) == (page.board, "You have no move to undo.")


def test_new_game_keeps_the_settings(visitor):
    page = visitor.open().choose(difficulty="easy").play(5).press("New game")
    assert page.board == EMPTY
    assert page.texts("option[selected]") == ["vs Computer", "Easy", "X"]


def test_only_a_changed_setting_starts_a_new_game(two_players):
    page = two_players.play(5)
    assert page.choose().board == "....X...."
    assert page.choose(mode="computer", difficulty=None, side=None).board == EMPTY


def test_new_game_and_settings_work_from_a_stale_page(two_players):
    two_players.play(5)
    page = two_players.press("New game")
    assert (page.board, page.notice) == (EMPTY, "")
    assert two_players.choose(mode="computer").text(".player[aria-current] dt") == "X You"


def test_looking_at_a_past_position_changes_nothing(two_players, visitor):
    page = two_players.play(159)
    assert page.texts(".moves a") == [
        "Start",
        "1. X, top left",
        "2. O, centre",
        "3. X, bottom right",
    ]
    past = page.follow("#step-1")
    assert (past.board, past.status) == ("X........", "Move 1 of 3")
    assert not past.has("#board [name], [data-plays]")
    assert past.follow("#step-back").board == EMPTY
    assert past.follow("#step-forward").board == "X...O...."
    assert past.follow("#resume").board == page.board
    assert "set-cookie" not in visitor.open("/?step=1", htmx=True).response.headers


@pytest.mark.parametrize(
    ("step", "status"),
    [("99", "Next"), ("2).", "Move 2 of 3"), ("-4", "Before the first move"), ("x", "Next")],
)
def test_any_step_shows_a_position(two_players, visitor, step, status):
    two_players.play(159)
    assert visitor.open(f"/?step={step}").status.startswith(status)


def test_play_from_here_branches(two_players):
    assert two_players.play(159).follow("#step-1").press("Play from here").play(3).board == (
        "X.O......"
    )


def test_the_last_step_offers_a_new_game_and_no_second_way_back(two_players):
    page = two_players.play(159).follow("#step-3")
    assert page.texts("#controls button") == ["New game"]
    assert page.press("New game").press("Continue").board == "X...O...X"


def test_play_from_here_lets_the_computer_move_if_it_is_its_turn(visitor):
    page = visitor.open().choose(difficulty="hard").play(1)
    assert page.follow("#step-1").press("Play from here").board == "X...O...."


def test_history_shows_each_move_with_a_picture(two_players, visitor):
    assert not visitor.open("/history/").has(".gallery")
    two_players.play(15)
    page = visitor.open("/history/")
    assert page.texts(".gallery a") == ["1. X, top left", "2. O, centre"]
    assert [picture["aria-label"] for picture in page.html.select(".gallery svg")] == [
        "Board: top left, X",
        "Board: top left, X; centre, O",
    ]
    assert page.follow(".gallery a").board == "X........"
