"""Creating a room, the field for a code, and the list of your rooms."""

import pytest

from games.online.models import Room


def test_a_room_can_be_made_as_either_side_or_at_random(db, visitor):
    def side(choice):
        page = visitor.open("/online/").press("Create room", side=choice)
        return next(player[0] for player in page.texts(".player dt") if "You" in player)

    assert (side("X"), side("O")) == ("X", "O")
    assert {side("random") for _ in range(30)} == {"X", "O"}
    assert visitor.open("/online/").press("Create room", side="Z").code == 422


@pytest.mark.parametrize(
    "typed",
    [
        "ACD347XYW",
        "acd-347-xyw",
        "  Acd 347 xyW\n",
        "ACD–347—XYW",
        "ACD\u00a0347\u200bXYW",
        "ＡＣＤ３４７ＸＹＷ",
        "\ufeff“ACD-347-XYW”.",
        "https://play.example/g/ACD347XYW/",
        "play.example/g/acd347xyw?utm_source=chat#top",
        "Play with me: <http://192.0.2.1:8000/g/ACD%20347%20XYW/> now",
        "http://play.example/g/ACD347XYW see you there",
        "_ACD-347-XYW_",
        "the code is __acd347xyw__, see you",
        "*ACD-347-XYW* ~ `ACD_347_XYW`",
        "_https://play.example/g/ACD347XYW_",
        "Room code ACD-347-XYW",
        "my character and the code: acd347xyw!",
        "Der Raum hat den Code ACD 347 XYW, bis gleich",
    ],
)
def test_a_code_works_however_it_is_typed(db, visitor, typed):
    Room.objects.create(code="ACD347XYW")
    assert visitor.open("/online/", params={"code": typed}).response.url.path == "/g/ACD347XYW/"


@pytest.mark.parametrize(
    "typed", ["hey PRD YEK WXW", "hey prd yek wxw", "HEY PRD YEK WXW AND THE WAY", "the prdyekwxw"]
)
def test_a_code_without_a_digit_is_found_among_words_that_could_be_part_of_it(db, visitor, typed):
    Room.objects.create(code="PRDYEKWXW")
    assert visitor.open("/online/", params={"code": typed}).response.url.path == "/g/PRDYEKWXW/"


def test_an_unknown_code_says_so_and_offers_a_new_room(db, visitor):
    page = visitor.open("/g/AAAAAAAAA/")
    assert (page.code, page.text("h1")) == (404, "No such room")
    assert page.follow("main a").press("Create room").status == "Waiting for a friend…"
    typed = visitor.open("/online/", params={"code": '"><b>AAA'})
    assert (typed.code, typed.html.select_one("#code")["value"]) == (404, '"><b>AAA')
    assert "no room or group with that code" in typed.notice


def test_your_rooms_list_your_turn_first_and_the_game_page_points_there(room):
    x, o = room.people["x"], room.people["o"]
    lobby = x.open("/online/").press("Create room").visitor.open("/online/")
    assert lobby.texts(".past strong") == ["Your turn", "Waiting for a friend…"]
    assert x.open().follow("#waiting").response.url.path == room.url
    assert not o.open().has("#waiting")


def test_a_lobby_that_lists_only_some_rooms_says_so(invited):
    host = invited.people["x"]
    assert "These are" not in host.open("/online/").text()
    Room.objects.bulk_create(Room(x_seat=Room.objects.first().x_seat) for _ in range(199))
    lobby = host.open("/online/")
    assert (len(lobby.texts(".past li")), "100 of your 200 rooms" in lobby.text()) == (100, True)
