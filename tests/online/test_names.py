"""Names: giving them, what speaks of them, and that they stay text."""

from urllib.parse import parse_qs, urlsplit

import pytest

from games.online.models import Room
from games.players.models import PastGame, Player
from tests.support.friends import Friends
from tests.support.linking import link

TOO_LONG = "That name is too long. Use up to 20 characters."
PERSIAN = "\u0639\u0644\u06cc\u200c\u0631\u0636\u0627"  # with a non-joiner
FAMILY = "\U0001f469\u200d\U0001f469\u200d\U0001f467"
HOSTILE = [
    "<img src=x>",
    "</title><b>",
    "\"' autofocus=",
    "%(name)s %s %d",
    "{0} {{ room }}",
    "=1+1",
    "a&body=b&amp;",
    PERSIAN,
    FAMILY,
]


@pytest.fixture
def named(db, arrive):
    friends = Friends(arrive, nickname="Anna")
    friends.o.press("Join", nickname="Ben")
    return friends


def players(page):
    return page.texts(".player dt")


def typed(page):
    return page.html.select_one("[name=nickname]").get("value", "")


def shared(page):
    mail = parse_qs(urlsplit(page.html.select_one("#share")["href"]).query)
    return mail["subject"][0], mail["body"][0]


def test_all_three_see_who_plays(named):
    assert players(named.x) == ["X You Anna", "O Ben"]
    assert players(named.o) == ["O You Ben", "X Anna"]
    assert players(named.watcher) == ["X Anna", "O Ben"]
    assert named.x.text("title") == "Your turn · \u2068Ben\u2069 · Tic-Tac-Toe"


def test_the_room_speaks_of_people(named):
    assert named.x.message == "Your turn Ben has joined."
    moved = named.x.press("#square-5", htmx=True)
    assert moved.status == "Anna plays centre. Next player: O"
    assert moved.message == "Waiting for Ben"
    named.x.press("Ask to take back")
    assert named.o.message == "Allow a takeback? Anna asks to take back: X centre."
    question = named.o.press("Resign")
    assert question.message.startswith("Resign this game? It counts as a win for Anna")
    question.press("Yes, resign")
    assert [each.message for each in (named.x, named.o, named.watcher)] == [
        "You won! Ben resigned.",
        "You lost You resigned.",
        "Anna won! Ben resigned.",
    ]


def test_names_and_the_watchers_score_follow_the_players_through_rematches(named):
    assert named.play(14253).watcher.message == "Anna won! With the top row."
    for wins, marks in enumerate(["OX", "XO"]):
        named.x.press("Rematch")
        named.o.press("Rematch")
        expected = [f"{marks[0]} Anna 1", "draws 0", f"{marks[1]} Ben {wins}"]
        assert named.watcher.texts("#score div") == expected
        named.play(14253)


def test_whoever_left_is_named_to_the_one_who_stayed_and_to_nobody_else(named):
    named.play(15).o.press("Leave room").press("Yes, leave")
    assert named.x.message == "You won! Ben resigned and left the room."
    assert "Ben" not in named.watcher.response.text
    assert players(named.watcher.press("Join")) == ["O You", "X Anna"]
    assert named.x.message == "Your turn You won your last game: Ben resigned."


def test_two_of_one_name_can_tell_themselves_apart(named):
    assert players(named.o.press("Save", nickname="Anna")) == ["O You Anna", "X Anna"]


def test_the_lobby_and_the_history_speak_of_people_and_the_csv_does_not(named):
    named.play(14253).x.press("Rematch")
    named.o.press("Rematch")
    named.play(123546879).x.press("Rematch")
    named.o.press("Rematch")
    ben = named.people["o"]
    assert ben.open("/online/").texts(".past :is(strong, .match)") == [
        "Waiting for Anna",
        "You 0 : 1 Anna (1 draw)",
    ]
    named.x.press("Resign").press("Yes, resign")
    history = ben.open("/history/")
    assert history.cards()[0].endswith("Won Anna resigned. vs Anna")
    assert history.scores() == ["vs Anna Won 1 Drawn 1 Lost 1"]
    rows = ben.open("/history/games.csv").response.text
    assert (rows.count("online"), "Anna" in rows, "Ben" in rows) == (3, False, False)


@pytest.mark.parametrize("name", ["Annie", ""])
def test_a_new_name_replaces_the_old_one_everywhere(named, arrive, name):
    named.play(14253).x.press("Rematch")
    named.o.press("Rematch")
    bens_phone = arrive()
    link(named.people["o"], bens_phone)
    named.x.press("Save", nickname=name)
    assert "Anna" not in str(
        [*Room.objects.values(), *PastGame.objects.values(), *Player.objects.values()]
    )
    assert bens_phone.open("/history/").text(".games small") == (f"vs {name}" if name else "Online")


def test_whoever_comes_back_under_a_new_name_has_it_in_the_old_games_too(named):
    named.play(14253).o.press("Leave room").press("Yes, leave")
    named.o.press("Join", nickname="Benny")
    assert named.people["x"].open("/history/").score_titles() == ["vs Benny"]


def test_a_newcomer_gives_no_name_to_games_of_whoever_had_the_seat(named):
    named.play(14253).o.press("Leave room").press("Yes, leave")
    named.watcher.press("Join", nickname="Cleo")
    assert named.people["x"].open("/history/").score_titles() == ["vs Ben"]


def test_the_lobby_says_who_has_left_and_keeps_the_score(named):
    named.play(14253).o.press("Leave room").press("Yes, leave")
    listed = named.people["x"].open("/online/").text(".past")
    assert "You won as X You 1 : 0 Ben Ben left the room." in listed


@pytest.mark.parametrize("htmx", [False, True])
def test_saving_a_name_is_confirmed_once(named, htmx):
    assert named.x.press("Save", htmx=htmx, nickname="Annie").response.text.count("Saved.") == 1


def test_a_new_name_puts_no_page_out_of_date_and_cancels_no_request(named):
    to_move = named.x
    named.o.press("Save", nickname="Benny")
    assert to_move.play(5).notice == ""
    named.x.press("Ask to take back")
    asked = named.o
    named.x.press("Save", nickname="Annie")
    assert named.o.message == "Allow a takeback? Annie asks to take back: X centre."
    assert asked.press("Accept").board == "........."


def test_a_new_name_is_no_move_to_announce_or_list_again(named):
    seen = named.play(5).o
    named.x.press("Save", nickname="Annie")
    update = seen.changes()
    assert (update.status, update.texts("#played li")) == ("Next player: O", ["1. X, centre"])


def test_a_watcher_renames_nobody(named):
    refused = named.watcher.press("#square-1", do="rename", nickname="Eve")
    assert (refused.notice.startswith("You are watching."), "Eve" in refused.text()) == (
        True,
        False,
    )


def test_the_name_last_given_is_offered_next_time(named, arrive):
    ben, other = named.people["o"], Friends(arrive)
    assert typed(ben.open("/online/")) == typed(ben.open(other.url)) == "Ben"
    named.o.press("Save", nickname="Bén; 😀").press("Leave room").press("Yes, leave")
    assert (
        typed(ben.open("/history/clear/").press(".primary").visitor.open("/online/")) == "Bén; 😀"
    )
    ben.open(other.url).press("Join", nickname="")
    assert typed(ben.open("/online/")) == ""


def test_the_name_is_the_same_on_a_linked_device(named, arrive):
    phone = arrive()
    link(named.people["x"], phone)
    assert (players(phone.open(named.url))[0], typed(phone.open("/online/"))) == (
        "X You Anna",
        "Anna",
    )


@pytest.mark.parametrize(
    ("given", "kept"),
    [
        ("  Anna \t Lena\r\n", "Anna Lena"),
        ("\ufeffAnna\u00a0Lena\u200b", "Anna Lena"),
        ("Zoe\u0308", "Zoë"),
        ("e\u0301" * 20, "é" * 20),
        ("😀" * 20, "😀" * 20),
        (" " * 30 + "W" * 20, "W" * 20),
        ("\u202eAnna\u2069\u2066\u200f", "Anna"),
        ("An\x00n\x1ba\x7f", "Anna"),
        (PERSIAN, PERSIAN),
        (FAMILY, FAMILY),
        *[
            (blank, "")
            for blank in ["   ", "\u3000\u2028", "\u200d", "\u3164\u2800", "\u0301\ufe0f"]
        ],
        *[(blank, "") for blank in ["\U0001d159", "\ufffc", "\U00013441", "\u2065", "\U000e0fff"]],
    ],
)
def test_a_name_is_taken_as_people_type_it(db, arrive, given, kept):
    friends = Friends(arrive, nickname=given)
    friends.o.press("Join", nickname=given)
    assert Room.objects.values_list("x_name", "o_name").get() == (kept, kept)


@pytest.mark.slow
@pytest.mark.parametrize("language", ["en", "de"])
@pytest.mark.parametrize("name", HOSTILE)
def test_a_name_is_text_wherever_it_appears(db, arrive, name, language):
    host, guest = arrive(language=language), arrive(language=language)
    room = host.open("/online/").press(".primary", nickname=name)
    url, isolated = room.response.url.path, f"\u2068{name}\u2069"
    text, link = shared(room)
    assert (text.startswith(isolated), link) == (True, f"http://localhost{url}")
    invited = guest.open(url)
    assert invited.html.select_one("[property='og:title']")["content"] == text
    assert invited.texts("#message bdi") == [name]
    assert isolated in invited.press("#join").html.title.string
    moved = host.open(url).press("#square-5", htmx=True)
    assert (moved.texts("#status bdi"), isolated in shared(moved)[0]) == ([name], True)
    assert typed(host.open(url)) == typed(host.open("/online/")) == name
    host.open(url).press("#ask-resign").press("#resign")
    for page in map(guest.open, [url, "/online/", "/history/"]):
        assert set(page.texts("bdi")) == {name}
        assert not page.has("main img, [autofocus], bdi *")


def test_a_name_that_is_too_long_makes_no_room_and_keeps_the_form(db, visitor):
    given = {"variant": "ultimate", "side": "O", "nickname": "n" * 21}
    refused = visitor.open("/online/").press("Create room", **given)
    assert (refused.code, refused.notice, Room.objects.exists()) == (422, TOO_LONG, False)
    assert refused.form_of("Create room")[1].items() >= given.items()
    assert refused.has("[name=nickname][aria-invalid]")
    assert typed(visitor.open("/online/")) == ""


@pytest.mark.parametrize("htmx", [False, True])
@pytest.mark.parametrize(("who", "button"), [("o", "Join"), ("x", "Save")])
def test_a_name_that_is_too_long_changes_nothing_in_a_room(invited, who, button, htmx):
    stored = list(Room.objects.values())
    refused = getattr(invited, who).press(button, htmx=htmx, nickname="n" * 21)
    assert (refused.code, refused.notice, typed(refused)) == (422, TOO_LONG, "n" * 21)
    assert refused.has("[name=nickname][aria-invalid]")
    assert list(Room.objects.values()) == stored


def test_two_friends_of_one_name_stay_two_and_each_can_be_picked(arrive):
    own = arrive()
    for moves in (14253, 142596):
        room = Friends(arrive, side="O", nickname="Alex")
        room.people["o"] = own
        room.o.press("Join")
        room.play(moves)
    history = own.open("/history/")
    assert history.scores() == [
        "vs Alex Won 1 Drawn 0 Lost 0",
        "vs Alex (2) Won 0 Drawn 0 Lost 1",
    ]
    assert history.texts("#opponent a")[-2:] == ["Alex", "Alex (2)"]
    second = history.follow("#opponent a:last-child")
    assert (second.texts(".games strong"), second.texts("#score dd")) == (["Lost"], ["0", "0", "1"])
    [_, row] = second.follow("[download]").response.text.splitlines()
    assert row.endswith(",142596,online,X,lost,false,false")
    assert second.follow(".games a").follow("#back").texts(".games strong") == ["Lost"]
    assert not any(player.id in second.response.text for player in Player.objects.all())
