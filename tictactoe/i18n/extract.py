"""Bring the catalogues up to date with the source. Language codes as arguments add new ones."""

import sys
from collections.abc import Iterator
from io import BytesIO
from pathlib import Path

from babel.messages.catalog import Catalog
from babel.messages.extract import DEFAULT_KEYWORDS, extract
from babel.messages.pofile import read_po, write_po
from django.conf import settings
from django.utils.translation import templatize, to_locale

from tictactoe.config.folders import BASE_DIR, LOCALE_DIR
from tictactoe.i18n.compile import compile_catalogues

KEYWORDS = {
    **DEFAULT_KEYWORDS,
    "gettext_lazy": DEFAULT_KEYWORDS["gettext"],
    "ngettext_lazy": DEFAULT_KEYWORDS["ngettext"],
    "pgettext_lazy": DEFAULT_KEYWORDS["pgettext"],
}


def source_messages() -> Catalog:
    """Every translatable string in the code and the templates."""
    catalogue = Catalog(project="tictactoe")
    for path, code in _sources():
        found = extract("python", BytesIO(code.encode()), KEYWORDS, ["Translators:"])
        for line, message, comments, context in found:
            location = (path.relative_to(BASE_DIR).as_posix(), line)
            catalogue.add(message, locations=[location], auto_comments=comments, context=context)
    return catalogue


def _sources() -> Iterator[tuple[Path, str]]:
    for package in ("games", "tictactoe"):
        for path in sorted((BASE_DIR / package).rglob("*.py")):
            yield path, path.read_text("utf-8")
    for path in sorted((BASE_DIR / "templates").rglob("*.html")):
        # Django rewrites a template as pseudo-Python, whose indentation Babel would trip over.
        lines = templatize(path.read_text("utf-8")).splitlines()
        yield path, "\n".join(line.lstrip() for line in lines)


def update_catalogue(folder: Path, source: Catalog) -> None:
    path = folder / "LC_MESSAGES" / "django.po"
    if path.exists():
        catalogue = read_po(BytesIO(path.read_bytes()))
    else:
        catalogue = Catalog(folder.name, project="tictactoe", header_comment="", fuzzy=False)
        path.parent.mkdir(parents=True, exist_ok=True)
    catalogue.update(source, no_fuzzy_matching=True, update_creation_date=False)
    with path.open("wb") as file:
        write_po(file, catalogue, width=100, ignore_obsolete=True, include_lineno=False)


if __name__ == "__main__":
    settings.configure()
    messages = source_messages()
    for language in {*LOCALE_DIR.glob("*/"), *(LOCALE_DIR / to_locale(c) for c in sys.argv[1:])}:
        update_catalogue(language, messages)
    compile_catalogues(LOCALE_DIR)
