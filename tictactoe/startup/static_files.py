"""Collecting styles and scripts: joined, minified and compressed."""

import hashlib
import re
import shutil
from functools import cache
from pathlib import Path
from typing import IO

from django.conf import settings
from django.contrib.staticfiles.finders import get_finders
from django.core.files import locks
from django.core.files.storage import Storage
from django.core.management import call_command
from rcssmin import cssmin
from rjsmin import jsmin
from whitenoise.storage import CompressedManifestStaticFilesStorage

from tictactoe.config.folders import SERVING_LOCK

# django-htmx ships many builds and extensions. Compressing them would triple the first start.
UNUSED_STATIC_FILES = ["ext", "*-4*", "htmx-2.js", "django-htmx.js"]
IMPORT = re.compile(r'^@?import .*?"(.+)";$', re.MULTILINE)


@cache
def collect() -> IO[bytes]:
    """Collect the files if they have changed. Returns a lock that marks them as in use."""
    lock = (settings.DATA_DIR / SERVING_LOCK).open("ab")
    record = settings.STATIC_ROOT / ".digest"
    if not record.exists() or record.read_bytes() != _digest():
        # A server that is still running may need its earlier files, so only a lone one clears up.
        alone = locks.lock(lock, locks.LOCK_EX | locks.LOCK_NB)
        if alone:
            shutil.rmtree(settings.STATIC_ROOT, ignore_errors=True)
            locks.unlock(lock)
        call_command(
            "collectstatic", ignore_patterns=UNUSED_STATIC_FILES, interactive=False, verbosity=0
        )
        if alone:
            record.write_bytes(_digest())
    locks.lock(lock, locks.LOCK_SH)
    return lock


def _digest() -> bytes:
    """A digest of the sources, and of all that was made from them."""
    found = (each for finder in get_finders() for each in finder.list(UNUSED_STATIC_FILES))
    sources = [Path(storage.path(name)) for name, storage in found]
    digest = hashlib.sha256()
    for path in sorted([*sources, *settings.STATIC_ROOT.rglob("[!.]*")]):
        digest.update(path.name.encode() + (path.read_bytes() if path.is_file() else b""))
    return digest.hexdigest().encode()


class MinifyingStorage(CompressedManifestStaticFilesStorage):  # type: ignore[misc]
    """Collects our stylesheets and scripts without the comments and spaces that readers need."""

    def post_process(self, paths: dict[str, tuple[Storage, str]], **options: object) -> object:
        for name, (storage, path) in paths.items():
            if name.startswith("games") and name.endswith((".css", ".js")):
                source = _joined(Path(storage.path(path)), set())
                minify = cssmin if name.endswith(".css") else jsmin
                Path(self.path(name)).write_text(minify(source), "utf-8")
                paths[name] = (self, name)  # so that the hash in the name is of the result
        return super().post_process(paths, **options)


def _joined(script: Path, included: set[Path]) -> str:
    """Put a file's imports in place, so that a page asks for one. Scripts' names must not clash."""
    if script in included:
        return ""
    included.add(script)
    source = re.sub("(?m)^export ", "", script.read_text("utf-8"))
    return IMPORT.sub(lambda line: _joined((script.parent / line[1]).resolve(), included), source)
