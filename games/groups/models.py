"""Groups and their members. docs/groups.md has the rules."""

from __future__ import annotations

from datetime import timedelta
from enum import StrEnum

from django.db import models
from django.urls import reverse
from django.utils import timezone

from games.board.variants import VARIANTS_BY_NAME, AnyVariant
from games.online import codes
from games.online.models import Room
from games.players.models import MAX_NAME_LENGTH, Player

MAX_TITLE_LENGTH = 40
MAX_MEMBERS = 100
LIFETIME = timedelta(days=365)  # from the last use
MAX_WAIT = timedelta(minutes=5)
RECENTLY = timedelta(minutes=10)  # a member counts as present, and a game as live, for this long


class Admission(StrEnum):
    OPEN = "open"
    CLOSED = "closed"
    FULL = "full"


class Group(models.Model):
    """People who play each other. Their games are Rooms that have the group's code."""

    code = models.CharField(primary_key=True, max_length=codes.LENGTH)
    title = models.CharField(max_length=MAX_TITLE_LENGTH)
    variant_name = models.CharField(max_length=16)
    owner = models.ForeignKey(Player, models.CASCADE, related_name="+")  # who need not be a member
    is_closed = models.BooleanField(default=False)
    revision = models.PositiveIntegerField(default=0)  # counts every change but a game's progress
    used_at = models.DateTimeField(default=timezone.now, db_index=True)

    def __str__(self) -> str:
        return codes.grouped(self.code)

    def get_absolute_url(self) -> str:
        return reverse("group", args=[self.code])

    @property
    def variant(self) -> AnyVariant:
        return VARIANTS_BY_NAME[self.variant_name]

    def belongs_to(self, player_id: str) -> bool:
        return self.owner_id == player_id or self.member(player_id) is not None

    def member(self, player_id: str) -> Member | None:
        return self.members.filter(player=player_id).first()

    def admission(self, size: int, player_id: str = "") -> Admission:
        """Whether this player may join at that `size`. The owner may, even after closing it."""
        if size >= MAX_MEMBERS:
            return Admission.FULL
        is_shut_out = self.is_closed and player_id != self.owner_id
        return Admission.CLOSED if is_shut_out else Admission.OPEN


class Member(models.Model):
    group = models.ForeignKey(Group, models.CASCADE, related_name="members", db_index=False)
    player = models.ForeignKey(Player, models.CASCADE, related_name="memberships")
    name = models.CharField(max_length=MAX_NAME_LENGTH)  # no two in a group are alike
    # Counted here, so that the standings read no game, and outlast a History that is cleared.
    games = models.PositiveIntegerField(default=0)
    half_points = models.PositiveIntegerField(default=0)
    times_x = models.PositiveIntegerField(default=0)
    last_room_code = models.CharField(max_length=codes.LENGTH, blank=True)  # it may expire
    waiting_since = models.DateTimeField(null=True, db_index=True)  # stays when a wait times out
    active_at = models.DateTimeField(null=True)  # of the latest move, or the end of a wait

    class Meta:
        ordering = ("id",)  # as they joined
        constraints = (models.UniqueConstraint(fields=["group", "player"], name="no_member_twice"),)

    def __str__(self) -> str:
        return self.name

    @property
    def last_room(self) -> Room | None:
        return Room.objects.filter(code=self.last_room_code).first()

    @property
    def fingerprint(self) -> str:
        """What the question before removing them says is at stake. Its form posts it as `cost`."""
        return f"{self.id} {self.half_points}"

    @property
    def points(self) -> str:
        whole, half = divmod(self.half_points, 2)
        return f"{whole or ''}½" if half else str(whole)

    @property
    def decimal_points(self) -> str:
        return f"{self.half_points // 2}{'.5' * (self.half_points % 2)}"

    @property
    def is_waiting(self) -> bool:
        return bool(self.waiting_since and timezone.now() - self.waiting_since < MAX_WAIT)

    @property
    def has_timed_out(self) -> bool:
        return bool(self.waiting_since and not self.is_waiting and self.is_present)

    @property
    def is_present(self) -> bool:
        """Whether they have moved or waited recently."""
        times = [self.active_at, self.waiting_since and self.waiting_since + MAX_WAIT]
        return any(time and timezone.now() - time < RECENTLY for time in times)
