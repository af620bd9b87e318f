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
        for square in squares if isinstance(squares, list) else str(squares):
            page = self.x if self.x.playable else self.o
            assert page.play([square]).notice == ""
        return self
