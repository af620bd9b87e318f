"""What must exist before the first request, so that no way of serving needs a set-up step."""

import os
from functools import cache

import django
from django.conf import settings

from tictactoe.config import data_folder
from tictactoe.config.paths import IS_CHECKOUT, LOCALE_DIR
from tictactoe.i18n.compile import compile_catalogues
from tictactoe.startup import static_files
from tictactoe.startup.database import migrate


@cache
def prepare() -> None:
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "tictactoe.settings")
    django.setup()
    with data_folder.locked(settings.DATA_DIR):
        prepare_files()
    migrate()


def prepare_files() -> None:
    if IS_CHECKOUT:
        compile_catalogues(LOCALE_DIR)
    static_files.collect()
