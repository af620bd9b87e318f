"""A question names what it deletes and offers all of it, and a Yes agrees to no more."""

import csv
import re
from random import Random

import pytest

from games.board.variants import ULTIMATE
from tests.support import games
from tests.support.friends import Friends
from tests.support.linking import ask_to_sign_out, link

AGAIN = "Something has changed since you were asked. Please check again."
both_questions = pytest.mark.parametrize("path", ["/history/clear/", "/history/delete/"])


def with_games(visitor, count):
    return games.give(visitor, games.random_past(Random(count), count))


def say_yes(question):
    return question.press(".answers button")


def named(question):
    return question.text("main p strong")


def files(page):
    """Each download's label, its file's name and its rows."""
    found = []
    for link_, label in zip(page.html.select("[download]"), page.texts("[download]"), strict=True):
        file = page.visitor.open(link_["href"]).response
        name = file.headers["Content-Disposition"].split("=")[1].strip('"')
        rows = list(csv.DictReader(file.text.splitlines()))
        found.append((re.sub("^Download as CSV:? ", "", label), name, rows))
    return found


@both_questions
def test_it_counts_and_offers_every_game_of_both_kinds_also_those_on_the_board(visitor, path):
    past = games.random_past(Random(1), 10), games.random_past(Random(2), 3, ULTIMATE)
    games.give(visitor, [*past[0], *past[1]]).open().choose(mode="local").play(15)
    visitor.open("/ultimate/").choose(mode="local").play([55, 51])
    question = visitor.open(path)
    assert named(question) == "15 games"
    classic, ultimate = files(question)
    assert classic[:2] == ("Classic · 11 games", "tic-tac-toe-classic.csv")
    assert ultimate[:2] == ("Ultimate · 4 games", "tic-tac-toe-ultimate.csv")
    for (*_, rows), running, played in zip((classic, ultimate), ("15", "5551"), past, strict=True):
        written = ["".join(map(str, each.game.squares)) for each in played]
        assert [row["moves"].replace(" ", "") for row in rows] == [running, *written]
        assert (rows[0]["opponent"], rows[0]["result"]) == ("local", "unfinished")
    say_yes(question)
    assert files(visitor.open(path)) == []


def test_a_filtered_download_says_so_in_its_label_and_its_name(visitor):
    for moves in [124] * 7:
        visitor.open().choose(difficulty="hard").press("New game").play(moves)
    for _ in range(3):
        visitor.open().choose(mode="local").press("New game").play(123546879)
    [(label, name, rows)] = files(visitor.open("/history/?result=lost&opponent=hard"))
    assert (label, len(rows)) == ("Classic · Lost · Hard · 7 of 10 games", 7)
    assert name == "tic-tac-toe-classic-lost-hard.csv"
    [(label, _, rows)] = files(visitor.open("/history/?result=lost").press("Clear history"))
    assert (label, len(rows)) == ("Classic · 10 games", 10)


def test_a_friends_name_stays_text_in_the_label_and_the_files_name(arrive):
    room = Friends(arrive, nickname='<b>"Jürgen"/..')
    room.o.press("Join")
    [(label, name, _)] = files(room.play(14253).o.follow("#our-games"))
    assert label == 'Classic · <b>"Jürgen"/.. · 1 game'
    assert name == "utf-8''tic-tac-toe-classic-bj%C3%BCrgen.csv"


@both_questions
@pytest.mark.parametrize(("own", "theirs"), [(1, 5), (5, 1), (3, 0)])
def test_after_linking_in_another_tab_it_is_asked_again(arrive, path, own, theirs):
    a, b = with_games(arrive(), theirs), with_games(arrive(), own)
    question = b.open(path)
    link(a, b)
    again = say_yes(question)
    assert (again.notice, named(again)) == (AGAIN, f"{own + theirs} games")
    assert len(a.open("/history/").cards()) == own + theirs
    say_yes(again)
    assert a.open("/history/").cards() == []


@both_questions
def test_a_yes_never_deletes_another_player_who_has_as_many_games_and_devices(arrive, path):
    a, b, c = with_games(arrive(), 2), arrive(), with_games(arrive(), 2)
    link(a, b)
    question = b.open(path)
    ask_to_sign_out(b).press("Yes, sign out")
    link(c, b)
    assert say_yes(question).notice == AGAIN
    assert [len(each.open("/history/").cards()) for each in (a, c)] == [2, 2]


@both_questions
def test_a_game_begun_since_is_asked_about(two_players, visitor, path):
    page = two_players.play(14253)
    question = visitor.open(path)
    page.press("New game").play(5)
    again = say_yes(question)
    assert (named(question), again.notice, named(again)) == ("1 game", AGAIN, "2 games")
