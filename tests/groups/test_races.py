"""Simultaneous posts in one group, split over the two workers of a real server."""

import re

import pytest

from tests.online.test_races import one_connection_to_each_worker, two_workers  # noqa: F401
from tests.players.test_races import Player, leads, together
from tests.support import soak
from tests.support.bots import run

pytestmark = [pytest.mark.slow, pytest.mark.soak]
POINTS = {"won": 1, "drawn": 0.5, "lost": 0}


class Member(Player):
    """Each method that prepares a press gives a function, which sends it over a connection."""

    async def page(self, path=""):
        reply = await self.request(self.group + path, htmx=False)
        while reply.status == 303:  # to a new room, and back from it
            await self.request(reply.headers["location"], htmx=False)
            reply = await self.request(self.group + path, htmx=False)
        return reply

    def press(self, path, **data):
        return lambda line=None: self.request(path, data or {"yes": "1"}, line, htmx=False)

    async def find(self):
        return self.press(self.group, do="find", last=(await self.page()).field("last"))

    async def confirm(self, path):
        return self.press(path, cost=(await self.request(path, htmx=False)).field("cost"))

    async def remove(self, name):
        link = f'(?s)>{name}</bdi>.*?href="(.*?)"'
        return await self.confirm(re.search(link, (await self.page("manage/")).text)[1])

    async def rooms(self):
        return set(re.findall('href="(/g/.*?)"', (await self.request("/online/")).text))

    async def is_waiting(self):
        return 'id="stop"' in (await self.page()).text

    async def in_room(self, room, **data):
        revision = (await self.request(room)).revision
        return lambda line=None: self.request(room, {**data, "revision": revision}, line)


class Race:
    """Anna, Ben and Cem are members, and Anna waits."""

    async def begin(self, port, lines, lead):
        self.lines, self.lead = lines, lead
        self.people = self.owner, self.anna, self.ben, self.cem = [Member(port) for _ in range(4)]
        group = (await self.owner.press("/online/", title="7b")()).headers["location"]
        for person, name in zip(self.people, ["", "Anna", "Ben", "Cem"], strict=True):
            person.group, person.name = group, name
            if name:
                await person.press(group, do="join", nickname=name)()
        await (await self.anna.find())()
        return self

    async def run(self, first, second):
        replies = await together(first(self.lines[0]), second(self.lines[1]), self.lead)
        assert {reply.status for reply in replies} <= {200, 303, 404, 422}

    async def annas_winning_move(self):
        room = (await (await self.ben.find())()).headers["location"]
        for person, square in zip([self.anna, self.ben] * 2, "1425", strict=True):
            await (await person.in_room(room, square=square))()
        return await self.anna.in_room(room, square=3)

    async def check(self, waits):
        """`waits` are how many each person, with all their devices, has begun. Gives the rooms."""
        rooms = {person: await person.rooms() for person in waits}
        for person, count in waits.items():
            assert len(rooms[person]) + await person.is_waiting() <= count
        for room in set().union(*rooms.values()):
            seated = [person for person in waits if room in rooms[person]]
            reply = await (await seated[0].in_room(room, do="resign"))()
            assert reply.status == 422 or len(seated) == 2, "paired with themselves, or nobody"

        page = await self.owner.page()
        for name, points in re.findall('data-member="(.*?)" data-points="(.*?)"', page.text):
            [person] = [each for each in waits if each.name == name]
            games = (await person.request("/history/games.csv")).text.splitlines()[1:]
            assert float(points) == sum(POINTS[row.split(",")[4]] for row in games)
        return tuple(len(each) for each in rooms.values())


async def two_find_one(race):
    await race.run(await race.ben.find(), await race.cem.find())
    assert sorted([await each.is_waiting() for each in (race.ben, race.cem)]) == [False, True]
    return await race.check({race.anna: 1, race.ben: 1, race.cem: 1})


async def one_finds_twice(race):
    await race.run(await race.ben.find(), await race.ben.find())
    assert await race.check({race.anna: 1, race.ben: 1, race.cem: 0}) == (1, 1, 0)


async def finding_against_stopping(race):
    await race.run(await race.ben.find(), race.anna.press(race.anna.group, do="stop"))
    assert not await race.anna.is_waiting()
    return await race.check({race.anna: 1, race.ben: 1, race.cem: 0})


async def finding_against_removing(race):
    await race.run(await race.ben.find(), await race.owner.remove("Anna"))
    return await race.check({race.anna: 1, race.ben: 1, race.cem: 0})


async def finding_against_linking_the_two(race):
    await race.run(await race.ben.find(), race.ben.press(await race.anna.code()))
    await race.check({race.anna: 2, race.cem: 0})


async def finding_against_linking_the_waiter(race):
    await race.run(await race.ben.find(), race.anna.press(await race.cem.code()))
    assert await race.check({race.anna: 1, race.ben: 1}) == (1, 1)


async def finding_against_deleting_the_waiter(race):
    await race.run(await race.ben.find(), await race.anna.confirm("/history/delete/"))
    assert "Anna" not in (await race.owner.page()).text
    await race.check({race.ben: 1, race.cem: 0})


async def finding_against_deleting_the_group(race):
    await race.run(await race.ben.find(), race.owner.press(f"{race.owner.group}delete/"))
    assert (await race.owner.page()).status == 404
    return await race.check({race.anna: 1, race.ben: 1})


async def an_ending_against_linking(race):
    await race.run(await race.annas_winning_move(), race.cem.press(await race.ben.code()))
    await race.check({race.anna: 1, race.ben: 1})
    assert await race.anna.games() == ["14253"]


async def an_ending_against_removing(race):
    await race.run(await race.annas_winning_move(), await race.owner.remove("Ben"))
    await race.check({race.anna: 1, race.ben: 1, race.cem: 0})
    assert await race.anna.games() == ["14253"]


async def an_ending_against_deleting_the_loser(race):
    await race.run(await race.annas_winning_move(), await race.ben.confirm("/history/delete/"))
    await race.check({race.anna: 1, race.ben: 1, race.cem: 0})
    assert len(await race.anna.games()) == 1


async def two_delete_everything(race):
    await race.run(*[await each.confirm("/history/delete/") for each in (race.owner, race.anna)])
    assert 'id="manage"' in (await race.ben.page()).text


@pytest.mark.parametrize(
    ("scenario", "outcomes"),
    [
        (two_find_one, 2),
        (one_finds_twice, 1),
        (finding_against_stopping, 2),
        (finding_against_removing, 2),
        (finding_against_linking_the_two, 1),
        (finding_against_linking_the_waiter, 1),
        (finding_against_deleting_the_waiter, 1),
        (finding_against_deleting_the_group, 2),
        (an_ending_against_linking, 1),
        (an_ending_against_removing, 1),
        (an_ending_against_deleting_the_loser, 1),
        (two_delete_everything, 1),
    ],
)
def test_no_wait_gets_two_rooms_and_the_standings_are_the_histories(
    two_workers,  # noqa: F811
    scenario,
    outcomes,
):
    async def rounds():
        lines, found = await one_connection_to_each_worker(two_workers), set()
        for lead in leads(soak.count(4, 100), 0.02):
            race = await Race().begin(two_workers.port, lines, lead)
            found.add(await scenario(race))
            for person in race.people:
                person.close()
        return found

    assert len(run(rounds(), seconds=850)) == outcomes
