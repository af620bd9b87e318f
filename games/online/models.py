from __future__ import annotations

from datetime import UTC, datetime, timedelta
from typing import Self, TypeVar

from django.db import models
from django.db.models import Q
from django.db.models.functions import Now
from django.urls import reverse
from django.utils import timezone

from games.board.classic import CLASSIC
from games.board.names import Names
from games.board.variant import AnyVariant
from games.board.variants import BY_NAME
from games.core.board import Mark, Outcome
from games.core.game import AnyGame, Move
from games.online import codes

LIFETIME = timedelta(days=30)  # of a room, from its last change
LIFETIME_WITH_GAMES = timedelta(days=365)  # as long as the games in a cookie
HANDOVER_LIFETIME = timedelta(minutes=15)
LONGEST_NAME = 20

Row = TypeVar("Row", bound=models.Model)


class Event(models.TextChoices):
    CREATED = "created"
    JOINED = "joined"
    MOVED = "moved"
    MOVED_INSTEAD = "moved-instead"  # of answering or awaiting a takeback
    ASKED_TAKEBACK = "asked-takeback"
    ACCEPTED_TAKEBACK = "accepted-takeback"
    DECLINED_TAKEBACK = "declined-takeback"
    RESIGNED = "resigned"
    LEFT = "left"
    OFFERED_REMATCH = "offered-rematch"
    ACCEPTED_REMATCH = "accepted-rematch"
    DECLINED_REMATCH = "declined-rematch"
    WITHDREW_REMATCH = "withdrew-rematch"


def seating(seat: str) -> Q:
    return Q(x_seat=seat) | Q(o_seat=seat)


class ExpiringQuerySet(models.QuerySet[Row]):
    """What has expired is never shown, and delete_expired() removes it."""

    def has_expired(self) -> Q:
        return Q(until__lt=timezone.now())

    def expired(self) -> Self:
        return self.filter(self.has_expired())

    def alive(self) -> Self:
        return self.exclude(self.has_expired())


class RoomQuerySet(ExpiringQuerySet["Room"]):
    def has_expired(self) -> Q:
        now = timezone.now()
        without_games = Q(has_finished_game=False, touched_at__lt=now - LIFETIME)
        return without_games | Q(touched_at__lt=now - LIFETIME_WITH_GAMES)

    def of_seat(self, seat: str) -> Self:
        """The most recently used first."""
        return self.alive().filter(seating(seat)).order_by("-touched_at")


class FinishedGameQuerySet(models.QuerySet["FinishedGame"]):
    def of_seat(self, seat: str, after: float = 0) -> Self:
        """The newest first. `after` is when the player last cleared their history."""
        return self.filter(
            seating(seat),
            finished_at__gt=datetime.fromtimestamp(after, UTC),
            room__touched_at__gte=timezone.now() - LIFETIME_WITH_GAMES,
        ).order_by("-finished_at")


class SeatedGame(models.Model):
    """A game between two seats. A seat holds a digest of its player's cookie, or is empty."""

    variant_name = models.CharField(max_length=16, default=CLASSIC.name, db_default=CLASSIC.name)
    moves = models.CharField(max_length=2 * 81, blank=True)
    x_seat = models.CharField(max_length=32, blank=True)
    o_seat = models.CharField(max_length=32, blank=True)
    x_name = models.CharField(max_length=LONGEST_NAME, blank=True, default="", db_default="")
    o_name = models.CharField(max_length=LONGEST_NAME, blank=True, default="", db_default="")
    resigned = models.CharField(max_length=1, blank=True)

    class Meta:
        abstract = True

    @property
    def variant(self) -> AnyVariant:
        return BY_NAME[self.variant_name]

    @property
    def game(self) -> AnyGame:
        game: AnyGame = self.variant.parse(self.moves)
        return game

    @property
    def outcome(self) -> Outcome | None:
        return Outcome(Mark(self.resigned).other) if self.resigned else self.game.board.outcome

    @property
    def names(self) -> Names:
        return Names(self.x_name, self.o_name)

    def seat_of(self, mark: Mark) -> str:
        return self.x_seat if mark is Mark.X else self.o_seat

    def name_of(self, mark: Mark) -> str:
        """A free seat keeps the name of whoever left it, so that the friend can be told."""
        return self.x_name if mark is Mark.X else self.o_name

    def mark_of(self, seat: str) -> Mark | None:
        """The mark played from `seat`. An empty seat is nobody's, so "" gives the free mark."""
        return Mark.X if seat == self.x_seat else Mark.O if seat == self.o_seat else None


class Room(SeatedGame):
    code = models.CharField(primary_key=True, max_length=codes.LENGTH, default=codes.generate)
    revision = models.PositiveIntegerField(default=0)
    began_at_revision = models.PositiveIntegerField(default=0)
    # Those since the latest event, such as for a new name. They put no page out of date.
    quiet_revisions = models.PositiveIntegerField(default=0, db_default=0)
    # The latest event is also the open request, if any: whatever happens next cancels it.
    event = models.CharField(max_length=20, choices=Event, default=Event.CREATED)
    actor = models.CharField(max_length=1, blank=True)
    x_wins = models.PositiveIntegerField(default=0)
    o_wins = models.PositiveIntegerField(default=0)
    draws = models.PositiveIntegerField(default=0)
    # By the database's clock, the only one that all nodes share.
    touched_at = models.DateTimeField(db_default=Now(), db_index=True)
    moved_at = models.DateTimeField(null=True)
    # X's and O's seats when one of them last left: whose the score and the last game are.
    last_x_seat = models.CharField(max_length=32, blank=True, default="", db_default="")
    last_o_seat = models.CharField(max_length=32, blank=True, default="", db_default="")
    has_finished_game = models.BooleanField(default=False, db_default=False)
    # Both players agree to a rematch, so both have seen how the game before it ended.
    is_rematch = models.BooleanField(default=False, db_default=False)

    objects = RoomQuerySet.as_manager()

    class Meta:
        indexes = (
            models.Index(fields=["x_seat"]),
            models.Index(fields=["o_seat"]),
            models.Index(fields=["has_finished_game", "touched_at"]),
        )

    def __str__(self) -> str:
        return codes.grouped(self.code)

    def get_absolute_url(self) -> str:
        return reverse("room", args=[self.code])

    @property
    def has_its_last_pair(self) -> bool:
        """On either side."""
        return {self.x_seat, self.o_seat} == {self.last_x_seat, self.last_o_seat}

    @property
    def event_revision(self) -> int:
        return self.revision - self.quiet_revisions

    @property
    def shows_a_move(self) -> bool:
        """Whether a move is all that the latest revision has brought."""
        return self.event in (Event.MOVED, Event.MOVED_INSTEAD) and not self.quiet_revisions

    @property
    def free_mark(self) -> Mark | None:
        return self.mark_of("")

    @property
    def turn(self) -> Mark | None:
        """Who may move now. Nobody does before both have joined, or after the end."""
        return None if self.free_mark or self.outcome else self.game.board.turn

    @property
    def leaving_loses(self) -> bool:
        return bool(self.turn and self.moves)

    @property
    def moves_to_take_back(self) -> list[Move]:
        if self.event != Event.ASKED_TAKEBACK:
            return []
        return self.game.moves[self.game.before_last_move_by(Mark(self.actor)).length :]

    def side_played(self, mark: Mark | None) -> Mark | None:
        """The side that the holder of `mark` had in the game shown. A newcomer had none."""
        if not (mark and self.free_mark and self.last_x_seat):
            return mark
        return {self.last_x_seat: Mark.X, self.last_o_seat: Mark.O}.get(self.seat_of(mark))

    def awaits(self, seat: str) -> bool:
        """Whether the other player is waiting for this one to move or to answer."""
        mark = self.mark_of(seat)
        if mark is None:
            return False
        asked = self.event in (Event.ASKED_TAKEBACK, Event.OFFERED_REMATCH) and self.actor != mark
        return asked or self.turn is mark

    def may_have_missed_ending(self, seat: str) -> bool:
        """Whether a new game began without this player's doing, and they have not moved in it."""
        mark = self.mark_of(seat)
        if not mark or self.outcome or self.event == Event.ASKED_TAKEBACK:
            return False
        return self.has_finished_game and not (self.is_rematch or self.game.has_move_by(mark))

    def latest_is(self, event: Event, actor: Mark) -> bool:
        return (self.event, self.actor) == (event, actor)

    def revise_quietly(self) -> None:
        self.revision += 1
        self.quiet_revisions += 1


class FinishedGame(SeatedGame):
    room = models.ForeignKey(Room, on_delete=models.CASCADE)
    finished_at = models.DateTimeField()

    objects = FinishedGameQuerySet.as_manager()

    class Meta:
        indexes = (models.Index(fields=["x_seat"]), models.Index(fields=["o_seat"]))

    def __str__(self) -> str:
        return self.moves


class PairScore(models.Model):
    """The score of two players who have sat in a room, while others have its seats."""

    room = models.ForeignKey(Room, on_delete=models.CASCADE)
    x_seat = models.CharField(max_length=32, db_index=True)
    o_seat = models.CharField(max_length=32, db_index=True)
    x_wins = models.PositiveIntegerField()
    o_wins = models.PositiveIntegerField()
    draws = models.PositiveIntegerField()

    def __str__(self) -> str:
        return f"{self.x_wins}:{self.draws}:{self.o_wins}"

    def wins_of(self, seat: str) -> int:
        return self.x_wins if seat == self.x_seat else self.o_wins


class MovedSeat(models.Model):
    """A device whose seat in a room has gone to another, and can be told so."""

    room = models.ForeignKey(Room, on_delete=models.CASCADE)
    seat = models.CharField(max_length=32)
    moved_to = models.CharField(max_length=32, db_index=True)

    def __str__(self) -> str:
        return self.seat


class Usage(models.Model):
    """What one address has used of one limit. The key is a keyed digest, not the address."""

    key = models.CharField(primary_key=True, max_length=32)
    count = models.PositiveIntegerField(default=0)
    until = models.DateTimeField(db_index=True)

    objects = ExpiringQuerySet.as_manager()

    def __str__(self) -> str:
        return self.key


class Handover(models.Model):
    """One device's games, waiting for another to fetch them. The seat is a digest, as in rooms."""

    code = models.CharField(primary_key=True, max_length=codes.LENGTH, default=codes.generate)
    seat = models.CharField(max_length=32, db_index=True)
    contents = models.JSONField()
    until = models.DateTimeField(db_index=True)
    # The seat that has used the code. It alone can fetch the games again.
    taken_by = models.CharField(max_length=32, blank=True, default="", db_default="")

    objects = ExpiringQuerySet.as_manager()

    def __str__(self) -> str:
        return codes.grouped(self.code)

    def get_absolute_url(self) -> str:
        return reverse("pending_move", args=[self.code])

    @property
    def is_withdrawn(self) -> bool:
        return not self.contents


def delete_expired() -> None:
    for model in (Room, Usage, Handover):
        model.objects.expired().delete()
