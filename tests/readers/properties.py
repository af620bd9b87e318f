"""What must hold of each reader of typed or sent text, whatever bytes it is given."""

import re
import unicodedata
from contextlib import suppress
from functools import cache
from ipaddress import ip_network
from urllib.parse import unquote_to_bytes, urljoin, urlsplit

from django.conf import settings
from django.core.exceptions import ValidationError
from django.http import QueryDict
from django.test import RequestFactory, override_settings

from games.board.links import parse_moves, parse_step
from games.board.variants import VARIANTS
from games.online import codes, forms
from games.players.limits import network_of
from games.upgrade import cookies as legacy_cookies
from games.web.refusals import RefusalError
from tictactoe.middleware import forwarded_headers
from tictactoe.server.wsgi_handlers import Site

PROXY, PLAYER, CODE = "10.0.0.1", "203.0.113.7", "9KCT99T3Y"
KEY = "9KCT99T3YACDEFHJKMNP"
HOME = "http://localhost/"
MOST_FOLLOWED = 6

site = cache(Site)


def ask(address, form=None, **headers):
    """The site's answer. Addresses and headers are bytes, as a server would get them."""
    path, _, query = address.partition(b"?")
    factory = RequestFactory(SERVER_NAME="localhost")
    environ = (factory.get("/") if form is None else factory.post("/", form)).environ
    sent = {"PATH_INFO": unquote_to_bytes(path), "QUERY_STRING": query}
    sent |= {f"HTTP_{name.upper()}": value for name, value in headers.items()}
    environ |= {name: value.decode("latin-1") for name, value in sent.items()}
    response = site()(environ, lambda *started: None)
    response.close()
    assert response.status_code < 500
    return response


def followed(response):
    """Where its redirects end. None may leave the site, nor go round in a circle."""
    seen = []
    while "Location" in response and len(seen) < MOST_FOLLOWED:
        # Browsers take a backslash for a slash.
        target = urlsplit(urljoin(HOME, response["Location"].replace("\\", "/")))
        assert target.netloc == "localhost"
        assert target not in seen
        seen.append(target)
        response = ask(f"{target.path}?{target.query}".encode())
    return response


def links(sent):
    followed(ask(b"/" + sent))


def moves(sent):
    typed = sent.decode(errors="replace")
    digits = "".join(re.findall(r"\d", "".join(unicodedata.normalize("NFKC", c) for c in typed)))
    for variant in VARIANTS:
        with suppress(RefusalError):
            game = parse_moves(typed, variant)
            assert digits.startswith("".join(map(str, game.squares)))
            step = parse_step(QueryDict(b"step=" + sent[:500]), game)
            assert step is None or 0 <= step <= len(game.squares)


def room_codes(sent):
    typed = sent.decode(errors="replace")
    found = codes.candidates(typed)
    assert len(found) <= 5
    assert all(re.fullmatch("[34679ACDEFHJKMNPQRTWXY]{9}", each) for each in found)
    assert codes.candidates(f"https://example.org/g/{CODE}/ {typed}") == [CODE]
    assert codes.resembles_a_key(typed) or not codes.candidates(typed, 20)
    assert all(len(key) == 20 for key in codes.candidates(typed, 20))
    assert codes.candidates(f"https://example.org/history/key/{KEY}/ {typed}", 20) == [KEY]


def names(sent):
    typed = sent.decode(errors="replace")
    with suppress(ValidationError):
        name = forms.NicknameField(required=False).clean(typed)
        assert len(name) <= 20
        assert name == " ".join(name.split()) == forms.clean_name(name)
        assert not re.search("[\0-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]", name)
        assert name == "" or any(unicodedata.category(sign)[0] not in "MZ" for sign in name)
    remembered = legacy_cookies.nickname({f"tictactoe_name{settings.COOKIE_SUFFIX}": typed}, None)
    assert forms.NicknameField(required=False).clean(remembered) == remembered


def languages(sent):
    cookie = settings.LANGUAGE_COOKIE_NAME.encode() + b"=" + sent
    everywhere = {"accept_language": sent, "page_language": sent, "cookie": cookie}
    guessed = ask(b"/manifest.json?lang=" + sent[:4000], **everywhere)
    assert guessed["Content-Language"] in ("en", "de")
    assert ask(b"/manifest.json?lang=de", **everywhere)["Content-Language"] == "de"
    # A switch with no cookies, so that the address has to carry the language.
    typed = sent[:400].decode(errors="replace")
    followed(ask(b"/language/", {"language": typed, "next": typed}))
    token = b"a" * 32
    jar = {"cookie": settings.CSRF_COOKIE_NAME.encode() + b"=" + token, "x_csrftoken": token}
    assert ask(b"/language/", {"language": "de"}, accept=sent, **jar)["Location"] == "/"
    switch = {"language": "de", "next": f"/manifest.json?{typed}"}
    assert followed(ask(b"/language/", switch))["Content-Language"] == "de"


@override_settings(TRUSTED_PROXIES=[ip_network("10.0.0.0/8")])
def forwarding(sent):
    def seen(sender, chain):
        headers = {"X-Forwarded-For": chain, "X-Forwarded-Proto": claim}
        request = RequestFactory().get("/", headers=headers, REMOTE_ADDR=sender)
        forwarded_headers(lambda request: None)(request)
        return network_of(request.META["REMOTE_ADDR"]), request.scheme

    claim = sent.decode("latin-1")
    assert seen(PLAYER, claim) == (PLAYER, "http")
    assert seen(PROXY, f"{claim}, {PLAYER}, 10.0.0.2")[0] == PLAYER
    assert re.fullmatch("[0-9.]{7,15}|[0-9a-f:]{2,24}/64", seen(PROXY, claim)[0])


@cache  # a player for each example would pass the limit on new players
def cookies_of_a_game():
    """Two players, after a move in the centre."""
    jar = {settings.CSRF_COOKIE_NAME: "a" * 32}
    for form in [{"do": "setup", "mode": "local"}, {"square": 5}]:
        header = "; ".join(map("=".join, jar.items())).encode()
        fields = dict(re.findall(r'name="(\w+)" value="(.+?)"', ask(b"/", cookie=header).text))
        form |= {"difficulty": "hard", "side": "X", "revision": fields["revision"]}
        response = ask(b"/", form, cookie=header, x_csrftoken=b"a" * 32)
        jar |= {name: each.value for name, each in response.cookies.items()}
    return "; ".join(map("=".join, jar.items())).encode()


def cookies(sent):
    ours = [getattr(settings, name) for name in dir(settings) if name.endswith("COOKIE_NAME")]
    released = ["tictactoe_session", f"tictactoe_name{settings.COOKIE_SUFFIX}"]
    damaged = b"; ".join(name.encode() + b"=" + sent for name in [*ours, *released])
    assert ask(b"/online/", cookie=damaged).status_code == 200
    # Another program's cookies on the same host cost the player nothing.
    page = ask(b"/", cookie=sent + b"; " + cookies_of_a_game()).text
    assert re.search('id="square-5"[^>]*data-mark="X"', page)


# Each reader, and text from which to start looking for trouble.
READERS = {
    links: [
        *["review/14253/?step=2&as=X", "ultimate/review/555119/", "explore/15/", "g/9KC-T99-T3Y/"],
        *["history/games.csv?result=won", "history/move/?code=", "learn/win/", "de/online/"],
        *["static/games/icon.svg", "ultimate/?moves=55&step=1", "History/).", "?lang=de"],
        *["puzzle/12/", "puzzle/1,100).", "Learn/Ultimate-Mistakes"],
    ],
    moves: ["14253", "(1, 5, 9)", "55 51 19. Look!", "１５９/", "159, 2 ways", "-1"],
    room_codes: [
        "9KC-T99-T3Y",
        "9KCT-99T3-YACD-EFHJ-KMNP",
        "_9kc t99 t3y_",
        "/move/9KC%2DT99T3Y",
        "and the way 9KCT99T3Y.",
    ],
    names: ["Ada", " Zoe\u0308 ", "👩\u200d🚀", "\u202e\U0001d159", "%C3%A4", "\u0f73\u1100\u1161"],
    languages: [
        *["de", "de-AT,de;q=0.9,en;q=0.8", "EN_us", "*", "#", "review/14253/?lang=en&step=1"],
        "&" * 1001,
    ],
    forwarding: ["192.0.2.1, 10.0.0.3", "[2001:db8::1]:4711", "::ffff:192.0.2.1", "fe80::%eth0"],
    cookies: ["a=b; c", '"a\\073b"', "tictactoe_session_1=.eJw:1:a", "0123456789abcdef" * 2],
}
