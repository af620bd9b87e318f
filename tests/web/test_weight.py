"""Byte budgets: compressed bodies, with the most padding that Django's gzip can add."""

import gzip
from random import Random

import pytest
from django.middleware.gzip import GZipMiddleware

from games.players.models import Player
from tests.support import soak
from tests.support.ultimate import examples, reference


def weight(response):
    if "Cache-Control" in response.headers and "immutable" in response.headers["Cache-Control"]:
        return int(response.headers["Content-Length"])
    padded = len(gzip.compress(response.content, 6)) + GZipMiddleware.max_random_bytes
    if padded >= len(response.content):  # Django sends a small body as it is, if that is shorter
        return len(response.content)
    assert response.headers["Content-Encoding"] == "gzip"
    return padded


def fetch(page, selector):
    tags = page.html.select(selector)
    return sum(weight(page.visitor.http.get(tag.get("href") or tag["src"])) for tag in tags)


@pytest.mark.parametrize("language", ["en", "de"])
@pytest.mark.parametrize(
    ("path", "most"), [("/", 30_000), ("/ultimate/", 36_000), ("/puzzle/7/", 36_000)]
)
def test_the_first_load(arrive, language, path, most):
    page = arrive(language=language).open(path)
    before_a_move = weight(page.response) + fetch(page, "[rel=stylesheet]")
    assert before_a_move <= most - 16_000  # the rest is htmx
    assert before_a_move + fetch(page, "script, [rel=icon], [rel=manifest]") <= most
    assert not page.has("script:not([defer], [type=module])")


@pytest.mark.parametrize("language", ["en", "de"])
def test_what_a_seat_adds_to_the_first_load(db, arrive, language):
    def first_load():
        page = visitor.open()
        return weight(page.response) + fetch(page, "script, [rel=stylesheet]")

    visitor = arrive(language=language)
    without = first_load()
    room = visitor.open("/online/").press(".primary").response.url.path
    arrive().open(room).press("#join")
    assert 0 < first_load() - without < 200


@pytest.mark.parametrize("language", ["en", "de"])
@pytest.mark.parametrize("mode", ["computer", "local"])
@pytest.mark.soak
def test_the_reply_to_a_move(arrive, language, mode):
    visitor, rng = arrive(language=language), Random(2)
    page = visitor.open().choose(mode=mode, difficulty="easy").press("#hints")
    counts = {"won": 1234, "drawn": 567, "lost": 890}
    versus = "local" if mode == "local" else "easy"
    Player.objects.update(unlisted_results={f"classic {versus} {k}": n for k, n in counts.items()})
    weights = []
    for _ in range(soak.count(10, 200)):
        reply = page.press("#new", htmx=True, do="branch", position="")
        while reply.playable:
            square = rng.choice(reply.playable)
            reply = page.press(f"#square-{square}", htmx=True, revision=reply.revision)
            weights.append(weight(reply.response))
    assert max(weights) <= 1800


@pytest.mark.parametrize("language", ["en", "de"])
@pytest.mark.soak
def test_the_reply_to_a_move_in_ultimate(arrive, language):
    page = arrive(language=language).open("/ultimate/").choose(difficulty="easy")
    rng, weights = Random(2), []
    for _ in range(soak.count(1, 30)):
        reply = page.press("#new", htmx=True)
        while reply.playable:
            square = rng.choice(reply.playable)
            reply = page.press(f"#square-{square}", htmx=True, revision=reply.revision)
            weights.append(weight(reply.response))
    assert max(weights) <= 3000


@pytest.mark.parametrize(
    ("variant", "moves", "most"),
    [
        ("classic", "253648791", 1800),
        ("classic", "123546879", 1800),
        ("ultimate", reference.split(examples.DRAWN), 3000),
    ],
)
def test_the_reply_to_an_online_move(db, arrive, variant, moves, most):
    host = (
        arrive(language="de").open("/online/").press(".primary", variant=variant, nickname="Anna")
    )
    guest = arrive(language="de").open(host.response.url.path).press("#join", nickname="Benjamin")
    weights = []
    for number, square in enumerate(moves):
        reply = (host, guest)[number % 2].press(f"#square-{square}", htmx=True, revision=number + 1)
        assert reply.code == 200
        weights.append(weight(reply.response))
    assert max(weights) <= most, weights


def test_the_manifest_and_the_link_preview_point_at_real_pictures(visitor):
    page = visitor.open()
    icons = [icon["src"] for icon in page.follow("[rel=manifest]").response.json()["icons"]]
    preview = page.html.select_one("[property='og:image']")["content"]
    assert preview.startswith("http://localhost/")
    assert {visitor.http.get(url).headers["Content-Type"] for url in [*icons, preview]} == {
        "image/png"
    }
