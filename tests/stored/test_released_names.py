"""A program written against a release keeps working."""

import inspect
import subprocess
import sys
from dataclasses import replace
from datetime import timedelta
from pathlib import Path
from pkgutil import resolve_name
from random import Random

import pytest
from django.contrib.sessions.backends.signed_cookies import SessionStore
from django.http import QueryDict
from django.template import Context, Template
from django_htmx.middleware import HtmxDetails

from games.core import notation
from games.core.board import Mark
from games.core.opponent import Difficulty
from games.online.models import Room
from tests.support import cookies, games

LISTS = sorted(Path(__file__).parent.glob("v*/names.txt"))
LINES = list(dict.fromkeys(line for path in LISTS for line in path.read_text().splitlines()[1:]))


@pytest.mark.parametrize("line", LINES)
def test_a_released_name_imports_and_takes_its_arguments(line, monkeypatch):
    monkeypatch.setattr("tictactoe.startup.prepare", lambda: None)  # importing wsgi would migrate
    name, is_called, parameters = line.removesuffix(")").partition("(")
    found = resolve_name(name)
    if is_called:
        signature, old = inspect.signature(found), parameters.replace(",", "").split()
        names = [each.removesuffix("=") for each in old]
        assert list(signature.parameters)[: len(names)] == names
        signature.bind(**{each: None for each in old if not each.endswith("=")})


def test_the_rules_load_without_django():
    program = "import sys, games.core.review; sys.exit('django' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", program]).returncode == 0


def test_a_view_written_with_the_released_helpers(site, rf):
    from games.parts import Control
    from games.refusals import RefusalError
    from games.screen import Screen

    from games import forms, responses

    screen = Screen(
        notation.parse("5"), "Mine", roles={Mark.X: "you"}, controls=(Control("resign"),)
    )
    for headers, whole in [({}, True), ({"HX-Request": "true"}, False)]:
        request = rf.get("/", headers={"Host": "localhost", **headers})
        request.htmx = HtmxDetails(request)
        html = responses.table(request, "review", {"screen": screen}).text
        assert responses.wants_page(request) == ("<header" in html) == whole
        assert all(words in html for words in ["Mine", "Resign", "you"])
        assert "Sorry" in responses.error(request, {"message": "Sorry"}, 400).text
        answer = responses.after_action(request, "review", {"screen": screen}, None)
        assert answer.status_code == (303 if whole else 200)
    assert forms.action(QueryDict("do=b"), {"a": 1, "b": 2}) == 2
    with pytest.raises(RefusalError):
        forms.action(QueryDict("do=c"), {"a": 1})


def test_the_released_template_library_loads(site):
    assert "<svg" in Template("{% load games %}{% example '5' %}{% legal_url %}").render(Context())


def test_a_program_that_plays_with_the_released_classes():
    from games.local.record import PastGame, Record, Tally

    from games.local.play import LocalPlay
    from games.local.setup import Mode, Setup

    rng, past = Random(1), PastGame(notation.parse("14253"), None, Mark.X, False, 1798000000)
    record = Record().adding(past)
    assert (record.entries, record.games()) == ("14253pX1798000000", [past])
    assert past.counted_in(Tally(1, 2, 3)) == (2, 2, 3)
    play = LocalPlay(Setup(Mode.LOCAL), record=record)
    for square in (1, 4, 2, 5, 3):
        play = play.move(square, rng)
    assert (play.score(None), play.undo().score(None)) == ((2, 0, 0), (1, 0, 0))
    practice = play.play_from(notation.parse("14"), play.setup, rng)
    assert (practice.practice, len(practice.record.games())) == (True, 2)
    assert practice.record.tally(None) == (2, 0, 0)
    assert practice.without_history(rng).record.games() == []


def test_a_view_that_loads_and_saves_in_the_released_way_loses_nothing(visitor, rf, settings):
    from games.local import session

    games.give(visitor, games.random_past(Random(1), 30)).open("/learn/win/")
    before = cookies.owned(visitor)
    rf.cookies[settings.SESSION_COOKIE_NAME] = visitor.cookie(cookies.NAME)
    request = rf.get("/")
    request.session = SessionStore(visitor.cookie(cookies.NAME))
    session.save(request, replace(session.load(request).move(5, Random(1)), hints=True))
    after = session.visitor_of(request)
    assert (after.classic.play.game.squares[0], after.classic.hints) == (5, True)
    assert (after.classic.record, after.progress) == (before.classic.record, before.progress)


def test_the_released_tables_of_actions_and_words(site):
    from games.online.actions import leave
    from games.views import play, room
    from games.wording import CONTROLS, ROLES

    from games.local.play import LocalPlay

    moved, spoken = play.ACTIONS["move"](LocalPlay(), QueryDict("square=5&revision=first"))
    assert (moved.game.length, spoken[:15]) == (2, "X plays centre.")
    assert room.ACTIONS["leave"] is leave
    assert (ROLES["free"], CONTROLS["retry"]) == ("free seat", "Play from here")


def test_the_released_way_to_read_a_code():
    from games.online import codes

    assert (codes.parse("hey PRD YEK WXW"), codes.parse("hello")) == ("PRDYEKWXW", None)


def test_the_table_of_moves_needs_no_django():
    program = (
        "import sys; from games.core.game import *; "
        "move = MOVES[2, 5]; "
        "print(len(MOVES), *move, move in Game((1, 5)).moves, 'django' in sys.modules)"
    )
    printed = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True).stdout
    assert printed == "81 2 O 5 True False\n"


def test_the_released_ways_to_read_a_posted_field():
    from games.refusals import RefusalError

    from games import forms
    from games.local.setup import Setup

    data = QueryDict("square=5&revision=7&side=O&position=15&difficulty=hard")
    assert (forms.square(data), forms.revision(data), forms.room_side(data)) == (5, 7, Mark.O)
    assert forms.position(data) == notation.parse("15")
    assert forms.setup(data, Setup()) == Setup(difficulty="hard", side=Mark.O)
    for read in (forms.square, forms.position, forms.room_side):
        with pytest.raises(RefusalError):
            read(QueryDict("side=Z"))


def test_the_released_ways_to_make_and_find_rooms(db):
    from games.online import rooms

    room = rooms.create("a", Mark.O)
    assert (room.o_seat, rooms.of_player("a"), rooms.finished_games("a", 0, 5)) == ("a", [room], [])
    assert rooms.changed_within(timedelta(minutes=1)) == {room.code: 0}


def test_the_last_pair_is_still_read_and_written(db):
    def stored():
        return Room.objects.values_list("last_pair", "last_x_seat", "last_o_seat").get()

    assert Room().last_pair == ""
    room = Room.objects.create(last_pair="a b")
    assert (stored(), Room.objects.get(last_pair="a b").last_pair) == (("a b", "a", "b"), "a b")
    room.last_pair = "c d"
    room.save(update_fields=["last_pair"])
    assert Room.objects.filter(last_pair__contains="d").update(last_pair="") == 1
    room.refresh_from_db()
    assert (stored(), room.last_pair, Room.objects.get(last_pair="")) == (("", "", ""), "", room)


def test_every_released_part_renders(site):
    from games import parts

    for part, words in [
        (parts.Caption(notation.parse("5").last_move, ""), "Last move: X, centre"),
        (parts.Caption(None, "News"), "<strong>News"),
        (parts.Player(Mark.X, "you", True, False), "<small>you"),
        (parts.Count("won", 7), "Won</dt><dd>7"),
        (parts.Current("computer", Difficulty.HARD, "X", False), "Hard"),
        (parts.Control("undo"), "Undo"),
    ]:
        in_template = Template("{% load games %}{{ all|parts }}").render(Context({"all": [part]}))
        assert words in parts.render([part]) == in_template
