"""Django's settings. docs/hosting.md explains those that come from the environment."""

import os
import socket
from urllib.parse import urlsplit
from zlib import crc32

import django
from django.conf.locale import LANG_INFO
from django.http.request import split_domain_port
from django.utils.translation import to_language

from tictactoe import __version__
from tictactoe.config import environment, folders
from tictactoe.config.folders import BASE_DIR, LOCALE_DIR

VERSION = __version__
DEBUG = environment.text("TICTACTOE_DEBUG") == "1"
DATA_DIR = folders.open_data_folder()
os.environ.setdefault("NUMBA_CACHE_DIR", str(DATA_DIR / "compiled"))  # for Ultimate's search
SECRET_KEY = environment.secret_key("TICTACTOE_SECRET_KEY") or folders.secret_key(DATA_DIR)
SECRET_KEY_FALLBACKS = environment.secret_keys("TICTACTOE_SECRET_KEY_FALLBACKS")
DATABASES = {"default": environment.database("DATABASE_URL", DATA_DIR / folders.DATABASE)}
DATABASE_WAIT_SECONDS = environment.number("TICTACTOE_DATABASE_WAIT_SECONDS", 30)  # at start
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"
LEGAL_URL = environment.link("TICTACTOE_LEGAL_URL")
PUSH_SERVICES = environment.origins("TICTACTOE_PUSH_SERVICES")  # besides the browsers' own

PUBLIC_URL = environment.origin("TICTACTOE_PUBLIC_URL")
PUBLIC_PATH = environment.path("TICTACTOE_PUBLIC_URL")
TRUSTED_PROXIES = environment.networks("TICTACTOE_TRUSTED_PROXIES")
PROXY_COUNT = environment.number("TICTACTOE_PROXY_COUNT", 0)
NETWORK_ADDRESSES = environment.words("TICTACTOE_ADDRESSES")  # the command sets it from --host
ALLOWED_HOSTS = ["localhost", "127.0.0.1", "[::1]", "0.0.0.0", *NETWORK_ADDRESSES]
ALLOWED_HOSTS += [socket.gethostname(), f"{socket.gethostname()}.local"]
if PUBLIC_URL:
    ALLOWED_HOSTS.append(split_domain_port(urlsplit(PUBLIC_URL).netloc)[0])
    CSRF_TRUSTED_ORIGINS = [PUBLIC_URL]
if PUBLIC_URL.startswith("https:"):
    SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = LANGUAGE_COOKIE_SECURE = True
    SECURE_SSL_REDIRECT = True
    SECURE_REDIRECT_EXEMPT = [r"(^|/)health(z|/live)?$"]
    SECURE_SSL_HOST = urlsplit(PUBLIC_URL).netloc
    SECURE_HSTS_SECONDS = 365 * 24 * 60 * 60
    # HSTS covers this host alone: its subdomains, and preloading, are not the game's to decide.
    SILENCED_SYSTEM_CHECKS = ["security.W005", "security.W021"]

MAX_ADDRESS_LENGTH = 4096  # of the path and the query together
DATA_UPLOAD_MAX_MEMORY_SIZE = 8 * 1024
DATA_UPLOAD_MAX_NUMBER_FIELDS = None  # the two limits above bound it
REQUEST_SECONDS = environment.number("TICTACTOE_REQUEST_SECONDS", 10)
ROOMS_PER_HOUR = environment.number("TICTACTOE_ROOMS_PER_HOUR", 1200)
PLAYERS_PER_HOUR = environment.number("TICTACTOE_PLAYERS_PER_HOUR", 1200)
WRONG_CODES_PER_HOUR = environment.number("TICTACTOE_WRONG_CODES_PER_HOUR", 600)
MAX_WAITING = environment.number("TICTACTOE_MAX_WAITING", 10_000)

INSTALLED_APPS = [
    "tictactoe",
    "games",
    "games.players",
    "games.live",
    "games.online",
    "games.groups",
    "games.devices",
    "games.push",
    "games.upgrade",
    "django_htmx",
    "django.contrib.staticfiles",
]
MIDDLEWARE = [
    "tictactoe.health.allow_any_host",
    "django_htmx.middleware.HtmxMiddleware",  # early, because error pages ask it
    "tictactoe.middleware.forwarded_headers",
    "django.middleware.security.SecurityMiddleware",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "django.middleware.gzip.GZipMiddleware",
    "tictactoe.middleware.response_headers",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "games.upgrade.middleware.LegacyCookieMiddleware",
    "games.web.i18n.locale_middleware",
    "tictactoe.middleware.ErrorPageMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "tictactoe.middleware.SignOutNoticeMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
]
# Any field for a code takes all of these.
CODE_FINDERS = [
    "games.online.rooms.find",
    "games.groups.membership.find",
    "games.devices.linking.find",
    "games.devices.keys.find",
]
# What an open page can wait for, by the id of the element that shows it; see games/live/topics.py.
TOPIC_KINDS = {
    "game": "games.online.views.ROOM_TOPIC",
    "badge": "games.online.badge.BADGE_TOPIC",
    "lobby": "games.lobby.listing.LOBBY_TOPIC",
    "panel": "games.groups.parts.PANEL_TOPIC",
    "standings": "games.groups.parts.STANDINGS_TOPIC",
    "boards": "games.groups.parts.BOARDS_TOPIC",
    "code": "games.devices.views.CODE_TOPIC",
}
ROOT_URLCONF = "tictactoe.urls"
WSGI_APPLICATION = "tictactoe.wsgi.application"
CSRF_FAILURE_VIEW = "games.web.error_pages.csrf_failure"
_templates: dict[str, object] = {
    "context_processors": ["django.template.context_processors.request"]
}
if django.VERSION < (6, 0):  # later versions have "page.html#part" built in
    _files = ["django.template.loaders.filesystem.Loader"]
    _cached = [("django.template.loaders.cached.Loader", _files)]
    _templates["loaders"] = [("template_partials.loader.Loader", _cached)]
    _templates["builtins"] = ["template_partials.templatetags.partials"]
_engine = "django.template.backends.django.DjangoTemplates"
TEMPLATES = [{"BACKEND": _engine, "DIRS": [BASE_DIR / "templates"], "OPTIONS": _templates}]
CACHES = {"default": {"BACKEND": "django.core.cache.backends.locmem.LocMemCache"}}
if DEBUG:  # {% cache %} keeps what never changes in memory, but an edit should show at once
    CACHES["template_fragments"] = {"BACKEND": "django.core.cache.backends.dummy.DummyCache"}

# Browsers share cookies between the ports of a host, so each site's names are its own. What tells
# sites apart, and is the same on all nodes of one, is the path and the name of the database.
_site = os.fsencode(f"{PUBLIC_PATH} {DATABASES['default']['NAME']}")
COOKIE_SUFFIX = f"_{crc32(_site):08x}"
SESSION_COOKIE_NAME = f"tictactoe_seat{COOKIE_SUFFIX}"  # the device's token
CSRF_COOKIE_NAME = f"tictactoe_csrf{COOKIE_SUFFIX}"
LANGUAGE_COOKIE_NAME = f"tictactoe_language{COOKIE_SUFFIX}"
LINK_LANGUAGE_COOKIE_NAME = f"tictactoe_linked{COOKIE_SUFFIX}"
ROOM_COOKIE_NAME = f"tictactoe_room{COOKIE_SUFFIX}"
KEY_COOKIE_NAME = f"tictactoe_key{COOKIE_SUFFIX}"
SESSION_COOKIE_PATH = CSRF_COOKIE_PATH = LANGUAGE_COOKIE_PATH = f"{PUBLIC_PATH}/"
MESSAGE_STORAGE = "games.web.http.MessageStorage"
SESSION_ENGINE = "games.players.session"
SESSION_COOKIE_AGE = CSRF_COOKIE_AGE = LANGUAGE_COOKIE_AGE = 365 * 24 * 60 * 60
CSRF_COOKIE_HTTPONLY = LANGUAGE_COOKIE_HTTPONLY = True
LANGUAGE_COOKIE_SAMESITE = "Lax"

LANGUAGE_CODE = "en"
LOCALE_PATHS = [LOCALE_DIR]
_translated = sorted(to_language(po.parts[-3]) for po in LOCALE_DIR.glob("*/LC_MESSAGES/*.po"))
LANGUAGES = [
    (code, LANG_INFO.get(code, {}).get("name_local", code))
    for code in [LANGUAGE_CODE, *_translated]
]
TIME_ZONE = "UTC"

STATIC_URL = f"{PUBLIC_PATH}/static/"
STATIC_ROOT = DATA_DIR / "collected-static"
STORAGES = {
    "staticfiles": {"BACKEND": "tictactoe.startup.static_files.MinifyingStorage"},
}

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {
        "plain": {
            "class": "tictactoe.config.logs.Formatter",
            "format": "%(asctime)s %(levelname)s %(name)s: %(message)s",
        }
    },
    "filters": {
        "repeats": {"()": "tictactoe.config.logs.WithoutRepeats"},
        "outage": {"()": "tictactoe.config.logs.OutageInOneLine"},
        "host": {"()": "tictactoe.config.logs.HostRemedy"},
    },
    "handlers": {
        "stderr": {"class": "logging.StreamHandler", "formatter": "plain", "filters": ["repeats"]}
    },
    "root": {"handlers": ["stderr"], "level": "WARNING"},
    "loggers": {
        # A refused move or a mistyped address is the visitor's business, not the host's.
        "django": {"handlers": [], "level": "ERROR"},
        "django.request": {"filters": ["outage"]},
        "django.security": {"level": "CRITICAL"},
        "django.security.DisallowedHost": {"level": "ERROR", "filters": ["host"]},
    },
}
