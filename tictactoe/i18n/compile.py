"""Turn .po files into the .mo files that Django reads, without GNU gettext."""

from pathlib import Path


def compile_catalogues(locale_dir: Path) -> None:
    """Compile each catalogue that changed since it was last compiled."""
    for source in locale_dir.glob("*/LC_MESSAGES/django.po"):
        target = source.with_suffix(".mo")
        if not target.exists() or target.stat().st_mtime < source.stat().st_mtime:
            _compile(source, target)


def _compile(source: Path, target: Path) -> None:
    # Imported here because most starts compile nothing.
    from babel.messages.mofile import write_mo
    from babel.messages.pofile import read_po

    with source.open("rb") as po:
        catalogue = read_po(po, abort_invalid=True)
    with target.open("wb") as mo:
        write_mo(mo, catalogue)
