from django.db import models


class StoredAssessment(models.Model):
    """What one search made of one position of Ultimate. It belongs to no game and no player."""

    key = models.CharField(max_length=32, unique=True)  # a digest; see store.py
    chance = models.PositiveSmallIntegerField()
    is_proven = models.BooleanField()
    line = models.CharField(max_length=16)  # its squares, the best one first

    def __str__(self) -> str:
        return self.key
