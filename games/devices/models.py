"""The code that links a device."""

from datetime import timedelta

from django.db import models
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _

from games.online import codes
from games.players.models import Device

CODE_LIFETIME = timedelta(minutes=15)


class LinkCode(models.Model):
    """Links one more device. The row outlasts the code by a day, to say what became of it."""

    code = models.CharField(primary_key=True, max_length=codes.LENGTH, default=codes.generate)
    # None once the code is withdrawn.
    made_by = models.ForeignKey(Device, models.SET_NULL, null=True, related_name="+")
    until = models.DateTimeField(db_index=True)
    is_used = models.BooleanField(default=False)
    used_by = models.ForeignKey(Device, models.SET_NULL, null=True, related_name="+")

    def __str__(self) -> str:
        return codes.grouped(self.code)

    def get_absolute_url(self) -> str:
        return reverse("link", args=[self.code])

    def belongs_to(self, player_id: str) -> bool:
        """Whether one of this player's devices has made or used it."""
        return any(each and each.player_id == player_id for each in (self.made_by, self.used_by))

    @property
    def refusal_reason(self) -> str:
        """Why it cannot be used, or "" while it can."""
        if self.is_used:
            return _("That code has been used already. Each links one device.")
        if self.made_by is None:
            return _("That code was withdrawn. Get a new one.")
        if self.until < timezone.now():
            return _("That code is older than 15 minutes. Get a new one.")
        return ""
