"""What must exist before the first request, so that no way of serving needs a set-up step."""

import os
from concurrent.futures import ThreadPoolExecutor
from functools import cache

import django
from django.conf import settings

from tictactoe.config import folders
from tictactoe.config.folders import IS_CHECKOUT, LOCALE_DIR
from tictactoe.i18n.compile import compile_catalogues
from tictactoe.startup import static_files
from tictactoe.startup.database import prepare_database


@cache
def prepare() -> None:
    """Set Django up, and make the static files, the catalogues and the database ready."""
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "tictactoe.settings")
    django.setup()
    with folders.locked(settings.DATA_DIR):
        prepare_files()
    # An ASGI server may import us on its event loop, where Django refuses to query.
    ThreadPoolExecutor(1).submit(prepare_database).result()


def prepare_files() -> None:
    if IS_CHECKOUT:
        compile_catalogues(LOCALE_DIR)
    static_files.collect()
