"""The log, the batch comparison and the view agree on what has changed, and the page is true."""

from random import Random

import pytest

from games.live import topics
from games.live.models import Change
from games.online.models import Room
from tests.support import linking, soak
from tests.support.changes import CASES, CHANGES, Scene
from tests.support.friends import Friends


def check(page):
    """Whether the page is out of date. If so, the watcher would have been told and have agreed."""
    shown = topics.parse(page.topics.values())
    stale = topics.outdated(set(shown))
    announced = {channel for row in Change.objects.all() for channel in row.channels.split()}
    assert {topic.kind for topic in stale if topic.channel not in announced} == set()
    assert page.changes(hidden=1).code in ((200, 205) if stale else (204,))
    return bool(stale)


@pytest.mark.slow
@pytest.mark.parametrize(("name", "where"), CASES)
def test_each_kind_of_change_is_announced_to_the_pages_that_it_changes(arrive, name, where):
    scene = Scene(arrive)
    page = scene.open(where)
    Change.objects.all().delete()
    assert not check(page)
    CHANGES[name][1](scene)
    assert check(page)


def in_sight(page):
    return page.texts("#badge a, #rooms li > a > span > :not([data-age])")


@pytest.mark.slow
@pytest.mark.soak
@pytest.mark.parametrize("seed", range(soak.count(1, 50)))
def test_whatever_three_people_do_a_lobby_that_is_not_woken_is_still_true(arrive, seed):
    rng, people = Random(seed), [arrive() for _ in range(3)]

    def act(person):
        if not Room.objects.exists() or rng.random() < 0.08:
            return person.open("/online/").press("Create room")
        if rng.random() < 0.04:
            offer = linking.enter(person, linking.get_code(rng.choice(people)).text("#code"))
            return "Link this device" in offer.texts("button") and offer.press("Link this device")
        page = person.open(rng.choice(Room.objects.order_by("touched_at")).get_absolute_url())
        buttons = page.html.select("button[name=do]:not([aria-disabled]), button[data-plays]")
        if buttons and (page := page.press(f"#{rng.choice(buttons)['id']}")).has("#cancel"):
            page.press("#controls .primary")
        return page

    woken = 0
    for _ in range(40):
        person = rng.choice(people)
        pages = [one.open("/online/") for one in people]
        Change.objects.all().delete()
        act(person)
        for page in pages:
            if page.has("[data-every]") and not (is_woken := check(page)):
                assert in_sight(page) == in_sight(page.visitor.open("/online/"))
            woken += page.has("[data-every]") and is_woken
    assert woken > 5


def test_no_altered_topic_shows_anything(arrive):
    scene = Scene(arrive)
    pages = [scene.open(where) for where in ("room", "lobby", "code")]
    scene.room.play(2)
    for signed in {each for page in pages for each in page.topics.values()}:
        for at in range(0, len(signed), 5):
            altered = signed[:at] + ("1" if signed[at] == "0" else "0") + signed[at + 1 :]
            answer = scene.second.open("/changes/", htmx=True, params={"topic": altered})
            assert (answer.code, answer.has("[data-for]")) == (409, False)


def test_anothers_topics_show_nothing_of_theirs(arrive):
    scene, stranger = Scene(arrive), arrive()
    lobby = scene.open("lobby")
    stranger.open()
    for topic in lobby.topics.values():
        answer = stranger.open("/changes/", htmx=True, params={"topic": topic})
        assert scene.room.code not in answer.response.text


def test_topics_outlast_a_change_of_key_while_the_old_one_is_a_fallback(arrive, settings):
    page = Scene(arrive).open("room")
    settings.SECRET_KEY, settings.SECRET_KEY_FALLBACKS = "n" * 64, [settings.SECRET_KEY]
    assert page.changes().code == 204


def test_any_number_of_topics_are_compared_in_three_queries(arrive, django_assert_num_queries):
    pages = [Scene(arrive).open("room") for _ in range(3)]
    shown = {topic for page in pages for topic in topics.parse(page.topics.values())}
    with django_assert_num_queries(3):
        assert (len(shown), topics.outdated(shown)) == (6, set())


def test_a_page_whose_room_has_gone_loads_again(arrive):
    page = Scene(arrive).open("room")
    Room.objects.all().delete()
    assert page.changes("game").code == 205


def test_a_watcher_who_has_linked_to_a_player_gets_their_side_of_the_room(arrive):
    scene = Scene(arrive)
    watching = scene.room.watcher
    linking.link(scene.player, watching.visitor)
    update = watching.changes("game")
    assert (len(update.playable), update.has("#ask-resign")) == (7, True)
    assert update.changes("game").code == 204


def test_an_ending_that_is_seen_on_one_device_leaves_the_badge_of_the_other(arrive):
    scene = Scene(arrive)
    scene.end_unseen()
    page = scene.open("badge")
    Change.objects.all().delete()
    assert (page.has("#waiting"), scene.room.x.code, check(page)) == (True, 200, True)


def test_a_score_that_linking_brings_back_reaches_the_friend(arrive):
    room = Friends(arrive)
    room.o.press("Join")
    room.play(14253).x.press("Leave room").press("Yes, leave")
    for _ in range(2):  # so that the seat stays with this player, and only the score moves
        room.people["watcher"].open("/online/").press("Create room")
    room.watcher.press("Join").press("Leave room").press("Yes, leave")
    room.watcher.press("Join")
    page = room.o
    Change.objects.all().delete()
    linking.link(room.people["x"], room.people["watcher"])
    assert (check(page), page.changes().texts("#score dd")) == (True, ["0", "0", "1"])
