"""Which migrations a database has had, and whether this version knows them."""

from collections.abc import Iterable

from django.db.migrations.loader import MigrationLoader

FIRST_MIGRATION = ("online", "0001_initial")  # every release has applied it
RETIRED = {("assessments", "0001_initial")}  # in databases and backups from before version 6


def unknown_migration(applied: Iterable[tuple[str, str]]) -> str:
    """The name of one that only a newer version can have applied, or nothing."""
    unknown = set(applied) - RETIRED - MigrationLoader(None).disk_migrations.keys()
    return ".".join(min(unknown)) if unknown else ""
