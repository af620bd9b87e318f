"""Someone without JavaScript: keeps cookies, reads pages and submits their real forms."""

import re
from functools import cached_property

import httpx
from bs4 import BeautifulSoup
from selectolax.lexbor import LexborHTMLParser


def _names(node):
    return node.text().strip(), node.attrs.get("aria-label")


def _words(node):
    """With a space between any two elements, but none between a name and its full stop."""
    text = " ".join(node.text(separator=" ").split())
    return re.sub(r" ([.,])", r"\1", text) if node.css_first("bdi") else text


def words(tag):
    return _words(LexborHTMLParser(f"<div>{tag.decode_contents()}</div>").body)


class Page:
    def __init__(self, visitor, response):
        self.visitor = visitor
        self.response = response
        self.code = response.status_code

    @cached_property
    def html(self):
        return BeautifulSoup(self.response.text, "lxml")

    @cached_property
    def _tree(self):
        """For what nearly every request needs, as it parses twenty times as fast."""
        return LexborHTMLParser(self.response.text)

    @property
    def revision(self):
        return re.search(r'name="revision" value="(.*?)"', self.response.text)[1]

    @property
    def playable(self):
        return re.findall(r'id="square-(\d+)"[^>]* data-plays', self.response.text)

    @property
    def topics(self):
        signed = (node.attrs["data-topic"] for node in self._tree.css("[data-topic]"))
        return {topic.split(".")[0]: topic for topic in signed}

    def changes(self, *kinds, headers=None, **query):
        """What wait.js asks for this page, or for some of its parts."""
        topics = [self.topics[kind] for kind in kinds or self.topics]
        params = {"topic": topics, **query}
        return self.visitor.open("/changes/", htmx=True, params=params, headers=headers)

    def text(self, selector="main"):
        return _words(self._tree.css_first(selector))

    def texts(self, selector):
        return [_words(node) for node in self._tree.css(selector)]

    def cards(self, selector=".games .card"):
        """History's, less their dates."""
        return [words(tag).replace(f" {words(tag.time)}", "") for tag in self.html.select(selector)]

    def score_titles(self):
        """The rows of History's table, named as the recorded releases did."""
        titles = []
        for link in self.html.select("#by-opponent a"):
            name, href = words(link), link["href"]
            is_level = re.search("opponent=(beginner|easy|medium|tricky|tough|hard|master)", href)
            name = f"Computer ({name})" if is_level else name.removeprefix("vs ")
            name = "Friend (online)" if name in ("Friend", "Online") else name
            titles.append(f"vs {name}" + " · Ultimate" * ("variant=ultimate" in href))
        return titles

    def scores(self):
        """The same, each with its figures."""
        rows = [row.select("td") for row in self.html.select("#by-opponent tr:has(td)")]
        return [
            ("{} X won {} Drawn {} O won {}" if row[0].b else "{} Won {} Drawn {} Lost {}").format(
                title, *(cell.text.split()[-1] for cell in row)
            )
            for title, row in zip(self.score_titles(), rows, strict=True)
        ]

    def has(self, selector):
        return self._tree.css_first(selector) is not None

    @property
    def board(self):
        return "".join(each.attrs["data-mark"] or "." for each in self._tree.css("#board td > *"))

    @property
    def status(self):
        return self.text("#status")

    @property
    def message(self):
        """The large line and the small one, less links, and what not everyone is shown."""
        said = LexborHTMLParser(self._tree.css_first("#message").html).body
        for extra in said.css(".link, .visually-hidden, .by-hand"):
            extra.remove()
        return _words(said)

    @property
    def notice(self):
        return self.text("#notice")

    def form_of(self, button):
        """The address and the data that pressing `button`, a selector or a label, would post."""
        labelled = (node for node in self._tree.css("button") if button in _names(node))
        form = pressed = next(labelled, None) or self._tree.css_first(button)
        if "form" in pressed.attrs:
            form = self._tree.css_first(f"#{pressed.attrs['form']}")
        while form.tag != "form":
            form = form.parent
        data = {
            each.attrs["name"]: each.attrs.get("value") or "" for each in form.css("input[name]")
        }
        for select in form.css("select"):
            chosen = select.css_first("[selected]") or select.css_first("option")
            data[select.attrs["name"]] = chosen.attrs["value"]
        if "name" in pressed.attrs:
            data[pressed.attrs["name"]] = pressed.attrs["value"]
        return pressed.attrs.get("formaction") or form.attrs["action"], data

    def press(self, button, htmx=False, **changes):
        """Submit a form. A change of None leaves that field out."""
        url, data = self.form_of(button)
        data = {name: value for name, value in (data | changes).items() if value is not None}
        if "csrfmiddlewaretoken" not in data | changes:  # a button that only leads to a question
            return self.visitor.open(url, params=data)
        return self.visitor.request("POST", url, htmx=htmx, data=data)

    def play(self, squares):
        page = self
        for square in squares if isinstance(squares, list) else str(squares):
            page = page.press(f"#square-{square}")
        return page

    def choose(self, **settings):
        return self.press("#setup button", **settings)

    def follow(self, selector):
        link = self._tree.css_first(selector).attrs["href"]
        return self.visitor.open(str(self.response.url.join(link)))


class Visitor:
    def __init__(self, url="http://localhost", language="en", **options):
        self.http = httpx.Client(
            base_url=url,
            headers={"Accept-Language": language},
            follow_redirects=True,
            trust_env=False,
            timeout=30,
            **{"verify": False, **options},  # loading certificates is slow, and most use none
        )

    def request(self, method, url, htmx=False, headers=None, **options):
        headers = {**(headers or {}), **({"HX-Request": "true"} if htmx else {})}
        if method == "POST":
            headers.setdefault("Origin", str(self.http.base_url).rstrip("/"))
        return Page(self, self.http.request(method, url, headers=headers, **options))

    def open(self, url="/", **options):
        return self.request("GET", url, **options)

    def full_name(self, stem):
        """Each site adds a suffix of its own to its cookies' names."""
        return max((name for name in self.http.cookies if name.startswith(stem)), default=stem)

    def cookie(self, stem):
        return self.http.cookies.get(self.full_name(stem))

    def set_cookie(self, stem, value):
        name, host = self.full_name(stem), self.http.base_url.host
        self.http.cookies.delete(name)
        self.http.cookies.set(name, value, domain=host if "." in host else f"{host}.local")
