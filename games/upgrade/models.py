from django.db import models
from django.utils import timezone

from games.players.models import Device


class ImportedCookie(models.Model):
    """So that no cookie is imported twice, and none again once its device has been signed out."""

    fingerprint = models.CharField(max_length=32, db_index=True)  # a digest; see once.py
    device = models.ForeignKey(Device, models.SET_NULL, null=True, related_name="+")
    imported_at = models.DateTimeField(default=timezone.now, db_index=True)

    def __str__(self) -> str:
        return self.fingerprint
