"""The log of changes, through which a write in one process wakes the pages waiting in any other."""

from zlib import crc32

from django.db import models
from django.db.models.functions import Now


class Change(models.Model):
    """Names the channels in which something has changed, not what. It expires after a minute."""

    channels = models.TextField()  # separated by spaces
    # By the database's clock, the only one that all nodes share.
    made_at = models.DateTimeField(db_default=Now(), db_index=True)


def notify_waiters(*subjects: str) -> None:
    """Wake the pages that show these rooms, groups or players, given by their code or id.

    Call it late in the transaction that changes them. If that commits over 3 s after this call, a
    page learns of it only with its next wait.
    """
    Change.objects.create(channels=" ".join({checksum(each) for each in subjects if each}))


def checksum(value: object) -> str:
    """A short digest: a channel that does not give its subject away, or a version."""
    return f"{crc32(str(value).encode()):x}"
