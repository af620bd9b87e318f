"""A room, and the scores of the pairs who have sat in it. rules.py changes a room."""

from __future__ import annotations

from collections.abc import Iterable
from datetime import timedelta
from typing import NamedTuple, Self

from django.db import models
from django.db.models import Q, Value
from django.db.models.functions import Now
from django.urls import reverse
from django.utils import timezone

from games.board.variants import CLASSIC
from games.board.wording import Names
from games.core.board import Mark
from games.core.game import Move
from games.online import codes
from games.players.models import MAX_NAME_LENGTH, StoredGame

LIFETIME = timedelta(days=30)  # of a room, from its last change
LIFETIME_PLAYED = timedelta(days=365)  # if a move was made or a game finished there


class Event(models.TextChoices):
    """The latest thing that happened in a room."""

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


def seats_of(player_id: str) -> Q:
    return Q(x_seat=player_id) | Q(o_seat=player_id)


class RoomStatus(NamedTuple):
    """What a list or a count needs to know of a room, for one of its players."""

    code: str
    revision: int
    awaits: bool
    has_news: bool  # they are awaited, or have yet to see their game's ending or its pairing
    group: str


class RoomQuerySet(models.QuerySet["Room"]):
    def expired(self) -> Self:
        """The rooms past their time. They go each minute, so no query need exclude them."""
        now = timezone.now()
        unplayed = Q(has_finished_game=False, moves="", moved_at=None)
        idle = Q(touched_at__lt=now - LIFETIME)
        return self.filter((unplayed & idle) | Q(touched_at__lt=now - LIFETIME_PLAYED))

    def lost_by_leaving(self) -> Self:
        """The rooms for which Room.leaving_loses is true."""
        return self.exclude(Q(awaited="") | Q(moves="") | Q(event=Event.OFFERED_REMATCH))

    def listed(self, is_listed: bool = True) -> Self:
        return self.filter(is_listed=Value(is_listed))  # SQLite uses no index for a bare column

    def update_is_listed(self) -> None:
        self.update(is_listed=Q(group="") | ~Q(awaited="", unseen_by=""))

    def news_of(self, player_id: str) -> list[RoomStatus]:
        return self.news_for([player_id])[player_id] if player_id else []

    def news_for(self, player_ids: Iterable[str]) -> dict[str, list[RoomStatus]]:
        """The state of each player's rooms, less a group's in which nothing is left for them."""
        news: dict[str, list[RoomStatus]] = {player_id: [] for player_id in player_ids}
        rooms = self.listed().filter(Q(x_seat__in=news) | Q(o_seat__in=news))
        columns = ("code", "revision", "group", "awaited", "unseen_by", "x_seat", "o_seat")
        for code, revision, group, awaited, unseen_by, *seated in rooms.values_list(*columns):
            for mark, player_id in zip("XO", seated, strict=True):
                has_news = mark in awaited + unseen_by
                if player_id in news and (awaited or has_news or not group):
                    news[player_id].append(
                        RoomStatus(code, revision, mark == awaited, has_news, group)
                    )
        return news


class Room(StoredGame):
    """A game between two seats. A seat holds the id of a Player, or is empty.

    With an empty seat the room has a `free_mark`, and whoever sits in the other is its `host`.
    Anyone with the link may take that seat (`open_mark`), unless it is a group's room
    (`is_abandoned`). The last game stays on the board meanwhile; `side_played` says who was in it.
    """

    code = models.CharField(primary_key=True, max_length=codes.LENGTH, default=codes.generate)
    variant_name = models.CharField(max_length=16, default=CLASSIC.name, db_default=CLASSIC.name)
    x_seat = models.CharField(max_length=32, blank=True)
    o_seat = models.CharField(max_length=32, blank=True)
    x_name = models.CharField(max_length=MAX_NAME_LENGTH, blank=True, default="", db_default="")
    o_name = models.CharField(max_length=MAX_NAME_LENGTH, blank=True, default="", db_default="")
    revision = models.PositiveIntegerField(default=0)
    began_at_revision = models.PositiveIntegerField(default=0)
    # Revisions since the latest event, such as a new name's. Pages redraw, but forms stay valid.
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
    # Who had X and O when one of them last left. The score and the last game are theirs.
    last_x_seat = models.CharField(max_length=32, blank=True, default="", db_default="")
    last_o_seat = models.CharField(max_length=32, blank=True, default="", db_default="")
    has_finished_game = models.BooleanField(default=False, db_default=False)
    # Both players agree to a rematch, so both have seen how the game before it ended.
    is_rematch = models.BooleanField(default=False, db_default=False)
    # The marks of those who have done anything in this game, such as joining for it.
    have_acted = models.CharField(max_length=2, blank=True, default="", db_default="")
    # The marks of those who have not had the room in sight since their game ended or was paired.
    unseen_by = models.CharField(max_length=2, blank=True, default="", db_default="")

    # A copy of mark_awaited, so that lists and counts replay no game. rooms.change keeps it.
    awaited = models.CharField(max_length=1, blank=True, default="", db_default="")

    # The code of the group that has paired its players. Nobody else can take a seat then.
    group = models.CharField(max_length=codes.LENGTH, blank=True, default="", db_default="")
    # A group leaves a finished room for each game. With this in the indexes, no list reads those.
    # Not a GeneratedField, on which SQLite's VACUUM INTO, and so a backup, can fail.
    is_listed = models.BooleanField(default=True, db_default=True)

    objects = RoomQuerySet.as_manager()

    class Meta:
        indexes = (
            models.Index(fields=["x_seat", "is_listed"]),
            models.Index(fields=["o_seat", "is_listed"]),
            models.Index(fields=["last_x_seat"]),
            models.Index(fields=["last_o_seat"]),
            models.Index(fields=["has_finished_game", "touched_at"]),
            models.Index(fields=["group", "is_listed", "moved_at"]),
        )

    def __str__(self) -> str:
        return codes.grouped(self.code)

    def get_absolute_url(self) -> str:
        return reverse("room", args=[self.code])

    def belongs_to(self, player_id: str) -> bool:
        return player_id in (self.x_seat, self.o_seat)

    @property
    def group_url(self) -> str:
        return self.group and reverse("group", args=[self.group])

    @property
    def is_new(self) -> bool:
        """Whether it waits for a friend, and shows no game yet."""
        return bool(self.open_mark and not (self.moves or self.outcome))

    @property
    def names(self) -> Names:
        return Names(self.x_name, self.o_name)

    def seat_of(self, mark: Mark) -> str:
        return self.x_seat if mark is Mark.X else self.o_seat

    def name_of(self, mark: Mark) -> str:
        """The name on a seat. A free one keeps that of whoever left, to tell the friend."""
        return self.x_name if mark is Mark.X else self.o_name

    def mark_of(self, player_id: str) -> Mark | None:
        """This player's mark, or None if they have no seat. `free_mark` asks it for the id ""."""
        return Mark.X if player_id == self.x_seat else Mark.O if player_id == self.o_seat else None

    @property
    def has_its_last_pair(self) -> bool:
        """Whether the two who sat here last are back, on either side."""
        return {self.x_seat, self.o_seat} == {self.last_x_seat, self.last_o_seat}

    @property
    def event_revision(self) -> int:
        """The revision that the latest event made. A form from then on is still valid."""
        return self.revision - self.quiet_revisions

    @property
    def shows_a_move(self) -> bool:
        """Whether a move is all that the latest revision has brought."""
        return self.event in (Event.MOVED, Event.MOVED_INSTEAD) and not self.quiet_revisions

    @property
    def free_mark(self) -> Mark | None:
        return self.mark_of("")

    @property
    def open_mark(self) -> Mark | None:
        """The mark of a free seat that anyone with the link may take."""
        return None if self.group else self.free_mark

    @property
    def is_abandoned(self) -> bool:
        """Whether a player has left a seat that nobody may take."""
        return bool(self.group and self.free_mark)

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

    @property
    def host(self) -> Mark | None:
        """The mark of whoever sits beside a free seat."""
        return next((mark for mark in Mark if self.free_mark and self.seat_of(mark)), None)

    @property
    def has_changed_seats(self) -> bool:
        """Whether someone sits beside a game shown in which they did not have that side."""
        return bool(self.outcome and self.host and self.side_played(self.host) is not self.host)

    @property
    def mark_awaited(self) -> Mark | None:
        """The mark that the other player is waiting for, to move or to answer."""
        if self.event in (Event.ASKED_TAKEBACK, Event.OFFERED_REMATCH):
            return Mark(self.actor).other
        return self.turn

    def awaits(self, player_id: str) -> bool:
        mark = self.mark_of(player_id)
        return mark is not None and mark is self.mark_awaited

    def may_have_missed_ending(self, player_id: str) -> bool:
        """Whether a new game began without this player's doing, and they have not acted in it."""
        mark = self.mark_of(player_id)
        if not mark or self.outcome or self.event == Event.ASKED_TAKEBACK:
            return False
        has_acted = mark in self.have_acted or self.game.has_move_by(mark)
        return self.has_finished_game and not (self.is_rematch or has_acted)

    def is_unseen_by(self, player_id: str) -> bool:
        mark = self.mark_of(player_id)
        return mark is not None and mark in self.unseen_by

    def latest_is(self, event: Event, actor: Mark) -> bool:
        return (self.event, self.actor) == (event, actor)

    def revise_quietly(self) -> None:
        """Count a change, such as a new name, that is no event."""
        self.revision += 1
        self.quiet_revisions += 1


class PairScore(models.Model):
    """The score of two players who have sat in a room, while others have its seats."""

    room = models.ForeignKey(Room, on_delete=models.CASCADE)
    x_seat = models.CharField(max_length=32, db_index=True)
    o_seat = models.CharField(max_length=32, db_index=True)
    x_wins = models.PositiveIntegerField()
    o_wins = models.PositiveIntegerField()
    draws = models.PositiveIntegerField()

    def wins_of(self, player_id: str) -> int:
        return self.x_wins if player_id == self.x_seat else self.o_wins
