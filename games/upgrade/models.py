"""What is kept of the cookies that have been imported."""

from __future__ import annotations

from django.db import models
from django.utils import timezone

from games.players.models import Device, Player


class ImportedCookie(models.Model):
    """A mark of an import, so that it is not repeated, least of all after signing out."""

    fingerprint = models.CharField(max_length=32, db_index=True)  # a digest; see importing.py
    device = models.ForeignKey(Device, models.SET_NULL, null=True, related_name="+")
    imported_at = models.DateTimeField(default=timezone.now, db_index=True)


class LegacyScore(models.Model):
    """One game's score in a legacy cookie. upgrade/merging.py says how several add up.

    Counts are keyed as in Player.unlisted_results.
    """

    player = models.ForeignKey(Player, models.CASCADE, related_name="legacy_scores")
    variant_name = models.CharField(max_length=16)
    shares = models.JSONField()  # by the id of the browser in which the results were reached
    horizon = models.PositiveBigIntegerField()
    older = models.JSONField()  # of the ids up to the horizon, and from before there were ids
    listed = models.JSONField()  # by the key of each game: its result, and whether it had no id

    class Meta:
        app_label = "players"  # whose migrations made its table
