"""Every kind of change that an open page is to hear of."""

from tests.support import linking
from tests.support.friends import Friends


class Scene:
    """X and O are in a game, X has a second device, and another room has a free seat."""

    def __init__(self, arrive):
        self.arrive, self.room, self.invitation = arrive, Friends(arrive), Friends(arrive, side="O")
        self.room.o.press("Join")
        self.room.play(14)
        self.player, self.second = self.room.people["x"], arrive()
        linking.link(self.player, self.second)

    def open(self, where):
        """On X's second device."""
        if where == "code":
            self.code = linking.get_code(self.second)
            return self.code
        return self.second.open(
            {"room": self.room.url, "lobby": "/online/", "badge": "/learn/"}[where]
        )

    def end_unseen(self):
        self.room.o.press("Resign").press("Yes, resign")

    def link_to_a_larger_player(self):
        larger = self.invitation.people["x"]
        larger.open("/online/").press("Create room")
        linking.link(larger, self.player)


def sign_out(scene):
    linking.ask_to_sign_out(scene.player, "other").press("Yes, sign out")


EVERYWHERE = "room lobby badge"
# By name: the pages that it changes, and how it is made.
CHANGES = {
    "a move": (EVERYWHERE, lambda scene: scene.room.play(2)),
    "a takeback": ("room lobby", lambda scene: scene.room.o.press("Ask to take back")),
    "a new name": ("room lobby", lambda scene: scene.room.o.press("Save", nickname="Ben")),
    "an ending": (EVERYWHERE, Scene.end_unseen),
    "leaving": (EVERYWHERE, lambda scene: scene.room.x.press("Leave room").press("Yes, leave")),
    "a new room": ("lobby", lambda scene: scene.player.open("/online/").press("Create room")),
    "joining": (EVERYWHERE, lambda scene: scene.player.open(scene.invitation.url).press("Join")),
    "linking": (f"{EVERYWHERE} code", Scene.link_to_a_larger_player),
    "signing out": (f"{EVERYWHERE} code", sign_out),
    "deleting": (f"{EVERYWHERE} code", lambda scene: linking.delete_everything(scene.player)),
    "a friend gone": (EVERYWHERE, lambda scene: linking.delete_everything(scene.room.people["o"])),
    "a code used": ("code", lambda scene: linking.use(scene.arrive(), scene.code.text("#code"))),
    "a code replaced": ("code", lambda scene: linking.get_code(scene.second)),
}
CASES = [(name, where) for name, (pages, _) in CHANGES.items() for where in pages.split()]
