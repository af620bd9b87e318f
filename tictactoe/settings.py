import os
import socket

from django.conf.locale import LANG_INFO
from django.utils.translation import to_language

from tictactoe import data_folder
from tictactoe.paths import BASE_DIR, LOCALE_DIR

DEBUG = os.environ.get("TICTACTOE_DEBUG") == "1"
DATA_DIR = data_folder.open_folder()
SECRET_KEY = data_folder.secret_key(DATA_DIR)

# The `tictactoe` command fills this in from --host.
NETWORK_ADDRESSES = os.environ.get("TICTACTOE_ADDRESSES", "").split()
ALLOWED_HOSTS = ["localhost", "127.0.0.1", "[::1]", "0.0.0.0", *NETWORK_ADDRESSES]
ALLOWED_HOSTS += [socket.gethostname(), f"{socket.gethostname()}.local"]
MAX_WAITING = int(os.environ.get("TICTACTOE_MAX_WAITING", 2000))

DATABASES = {
    "default": {
        "ENGINE": "django.db.backends.sqlite3",
        "NAME": DATA_DIR / "rooms.sqlite3",
        "CONN_MAX_AGE": None,
        # With the defaults, simultaneous moves fail with "database is locked".
        "OPTIONS": {
            "init_command": "PRAGMA journal_mode=WAL",
            "transaction_mode": "IMMEDIATE",
            "timeout": 10,
        },
    }
}
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

INSTALLED_APPS = ["games", "games.online", "django_htmx", "django.contrib.staticfiles"]
MIDDLEWARE = [
    "django_htmx.middleware.HtmxMiddleware",  # first, because error pages ask it
    "django.middleware.security.SecurityMiddleware",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "django.middleware.gzip.GZipMiddleware",
    "tictactoe.middleware.page_headers",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.locale.LocaleMiddleware",
    "tictactoe.middleware.renew_language_cookie",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
]
ROOT_URLCONF = "tictactoe.urls"
WSGI_APPLICATION = "tictactoe.wsgi.application"
CSRF_FAILURE_VIEW = "games.views.errors.csrf_failure"
TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [BASE_DIR / "templates"],
        "OPTIONS": {"context_processors": ["django.template.context_processors.request"]},
    }
]

# Browsers share cookies between the ports of a host, so Django's default names would collide
# with any other Django site on localhost.
SESSION_COOKIE_NAME = "tictactoe_session"
CSRF_COOKIE_NAME = "tictactoe_csrf"
LANGUAGE_COOKIE_NAME = "tictactoe_language"
MESSAGE_STORAGE = "tictactoe.messages.Storage"
SESSION_ENGINE = "django.contrib.sessions.backends.signed_cookies"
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

STATIC_URL = "/static/"
STATIC_ROOT = DATA_DIR / "static"
STORAGES = {
    "staticfiles": {"BACKEND": "tictactoe.storage.MinifyingStorage"},
}

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {"plain": {"format": "%(asctime)s %(levelname)s %(name)s: %(message)s"}},
    "handlers": {"stderr": {"class": "logging.StreamHandler", "formatter": "plain"}},
    "root": {"handlers": ["stderr"], "level": "WARNING"},
    # A refused move or a mistyped address is the visitor's business, not the host's.
    "loggers": {"django": {"handlers": [], "level": "ERROR"}},
}
