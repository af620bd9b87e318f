"""A group and its people, without JavaScript."""

from collections import defaultdict

from tests.support.friends import take_turns

X_WINS, O_WINS, DRAW = 14253, 142596, 123546879


def start(owner, title="Class 7b", **form):
    return owner.open("/online/").press("Start a group", title=title, **form)


def standings(page):
    return [(row["data-member"], row["data-points"]) for row in page.html.select("[data-member]")]


class Club:
    """`club["Anna"]` is that person's view of the group, freshly loaded."""

    def __init__(self, arrive, names="", **form):
        self.people = defaultdict(arrive)
        self.url = start(self.people["owner"], **form).response.url.path
        self.code = self.url.split("/")[2]
        for name in names.split():
            self.join(name)

    def __getitem__(self, name):
        return self.people[name].open(self.url)

    def join(self, name, nickname=None):
        return self[name].press("#join", nickname=name if nickname is None else nickname)

    def find(self, name):
        return self[name].press("#find")

    def pair(self, waiter, seeker):
        """Gives the address of their room, which both have then seen."""
        self.find(waiter)
        room = self.find(seeker).response.url.path
        assert room.startswith("/g/")
        assert self[waiter].response.url.path == room
        return room

    def play(self, room, first, second, squares):
        """`first` and `second` sit there, on either side. Both are shown how it stands then."""
        pair = [self.people[first], self.people[second]]
        take_turns(pair, room, squares)
        return [each.open(room) for each in pair]

    def game(self, waiter, seeker, squares=X_WINS):
        room = self.pair(waiter, seeker)
        self.play(room, waiter, seeker, squares)
        return room

    def manage(self, control=None):
        page = self["owner"].follow("#manage")
        return page.follow(control) if control else page

    def ask_to_remove(self, name):
        page = self.manage()
        [number] = [tag["id"] for tag in page.html.select("li bdi") if tag.text == name]
        return page.follow(f"[aria-describedby={number}]")
