from itertools import cycle


class Friends:
    """X, O and a watcher at one room. Each attribute is that person's page, freshly loaded."""

    def __init__(self, arrive, **form):
        self.people = {"x": arrive(), "o": arrive(), "watcher": arrive()}
        made = self.people["x"].open("/online/").press("Create room", **form)
        self.variant = form.get("variant")
        self.url = made.response.url.path
        self.code = self.url.split("/")[2]

    def __getattr__(self, name):
        return self.people[name].open(self.url)

    def play(self, squares):
        take_turns([self.people["x"], self.people["o"]], self.url, squares)
        return self


def take_turns(pair, url, squares):
    """Whichever of the two is to move begins. Each move is one request, as with htmx."""
    if not (page := pair[0].open(url)).playable:
        pair = pair[::-1]
        page = pair[0].open(url)
    for square, player in zip(squares if isinstance(squares, list) else str(squares), cycle(pair)):
        form = {"square": square, "revision": page.revision}
        form["csrfmiddlewaretoken"] = player.cookie("tictactoe_csrf")
        page = player.request("POST", url, htmx=True, data=form)
        assert page.code == 200, page.notice
