"""Who plays, on which devices, and what their games have left behind."""

from __future__ import annotations

import re
import secrets
from datetime import date
from hashlib import sha256
from typing import Self

from django.db import models
from django.db.models import Q
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import pgettext_lazy

from games.board.variants import VARIANTS_BY_NAME, AnyVariant, Versus, Viewpoint, variant_of
from games.core import notation
from games.core.board import Mark, Outcome
from games.core.game import AnyGame
from games.web.refusals import RefusalError

MAX_NAME_LENGTH = 20
MAX_GAMES = 100_000
AS_LETTERS = str.maketrans("0123456789", "ghijklmnop")
FRIEND_SLUG = re.compile("[a-p]{12}")  # what friend_slug gives


def random_id() -> str:
    return secrets.token_hex(16)


def friend_slug(player_id: str) -> str:
    """A word for this player in their friends' links, which must not give away the id."""
    return sha256(player_id.encode()).hexdigest()[:12].translate(AS_LETTERS)


class Player(models.Model):
    id = models.CharField(primary_key=True, max_length=32, default=random_id)
    session = models.JSONField(default=dict)
    version = models.PositiveBigIntegerField(default=0)  # for optimistic locking; see session.py
    # Results that a cookie from before 3.0 counted and no longer listed: {"classic easy won": 3}
    unlisted_results = models.JSONField(default=dict)

    def check_game_limit(self) -> None:
        """Refuse a new game if History is full. One under way can always be finished and kept."""
        if self.games.count() >= MAX_GAMES:
            raise RefusalError(
                _("Your history is full. To play on, download it and clear it under “History”.")
            )


class Device(models.Model):
    """A browser. Only its token's digest is stored, so a copy of the database lets nobody in."""

    digest = models.CharField(max_length=32, unique=True)
    player = models.ForeignKey(Player, models.CASCADE, related_name="devices")
    # Such as "Safari" and "iPhone", to tell it by.
    browser = models.CharField(max_length=16, blank=True, db_default="")
    system = models.CharField(max_length=16, blank=True)
    added_at = models.DateTimeField(default=timezone.now)
    last_used = models.DateField(default=timezone.localdate, db_index=True)

    @property
    def last_used_here(self) -> date:
        """`last_used` for the viewer, whose time zone may be ahead of the device's or behind."""
        return min(max(self.last_used, timezone.localdate(self.added_at)), timezone.localdate())


class RecoveryKey(models.Model):
    """Signs any browser in, any number of times. Like a token, it is stored only as a digest."""

    digest = models.CharField(max_length=32, unique=True)
    player = models.ForeignKey(Player, models.CASCADE, related_name="keys")
    made_at = models.DateTimeField(default=timezone.now)
    # The day of the player's latest signing out. Without a device, their year counts from it.
    last_visit = models.DateField(default=timezone.localdate, db_index=True)

    class Meta:
        ordering = ("made_at", "id")

    def get_absolute_url(self) -> str:
        """One address for all keys, as the key travels in a cookie; see online/codes.py."""
        return reverse("use_key")

    def belongs_to(self, player_id: str) -> bool:
        return self.player_id == player_id


class RevokedToken(models.Model):
    """A signed-out device's token. Its browser gets a new one, so that no copy follows it."""

    fingerprint = models.CharField(primary_key=True, max_length=32)  # the digest of its digest
    revoked_at = models.DateTimeField(default=timezone.now, db_index=True)


class Ending(models.TextChoices):
    WON = "won", pgettext_lazy("games that were", "Won")
    DRAWN = "drawn", pgettext_lazy("games that were", "Drawn")
    LOST = "lost", pgettext_lazy("games that were", "Lost")
    UNFINISHED = "unfinished", pgettext_lazy("games that were", "Unfinished")

    @classmethod
    def of(cls, outcome: Outcome | None, side: Mark) -> Ending:
        if outcome is None:
            return cls.UNFINISHED
        if outcome.winner is None:
            return cls.DRAWN
        return cls.WON if outcome.winner is side else cls.LOST


class StoredGame(models.Model):
    """A game as columns: a past one, or that of a room."""

    variant_name = models.CharField(max_length=16)
    moves = models.CharField(max_length=2 * 81, blank=True)
    resigned = models.CharField(max_length=1, blank=True)

    class Meta:
        abstract = True

    @property
    def variant(self) -> AnyVariant:
        return VARIANTS_BY_NAME[self.variant_name]

    @property
    def game(self) -> AnyGame:
        game: AnyGame = self.variant.parse(self.moves)
        return game

    @property
    def outcome(self) -> Outcome | None:
        return Outcome(Mark(self.resigned).other) if self.resigned else self.game.board.outcome


class PastGameQuerySet(models.QuerySet["PastGame"]):
    def newest_first(self) -> Self:
        return self.order_by("-played_at", "-id")

    def scored(self) -> Self:
        return self.filter(practice=False).exclude(ending=Ending.UNFINISHED)

    def waiting(self) -> Self:
        """The unfinished games, which Continue can bring back."""
        return self.filter(ending=Ending.UNFINISHED)


class PastGame(StoredGame):
    """A game that has ended or been put aside, as one player saw it. An online game has two."""

    player = models.ForeignKey(Player, models.CASCADE, related_name="games", db_index=False)
    key = models.CharField(max_length=32, default=random_id)  # what the session names it by
    versus = models.CharField(max_length=16)  # a Versus
    side = models.CharField(max_length=1)  # X between two players at one device
    ending = models.CharField(max_length=16, choices=Ending)  # for that side
    practice = models.BooleanField(default=False)
    start = models.PositiveSmallIntegerField(default=0)  # how many moves practice began with
    assisted = models.BooleanField(default=False)  # by hints or Undo
    rated = models.BooleanField(default=False)  # it counts towards History's trend and advice
    # The next four are written by the review of a game of Ultimate.
    is_reviewed = models.BooleanField(default=False, db_default=False)  # its Mistakes were kept
    # For each mistake or blunder, by its number, the name of a Fault or "". Null until it is known.
    faults = models.JSONField(null=True)
    accuracy = models.PositiveSmallIntegerField(null=True)
    deciding_move = models.PositiveSmallIntegerField(null=True)  # the player's, if one clearly was
    played_at = models.DateTimeField()
    # These three are no foreign keys, as a game outlives its room and its other player.
    room = models.CharField(max_length=9, blank=True)
    friend = models.CharField(max_length=32, blank=True)
    friend_name = models.CharField(max_length=MAX_NAME_LENGTH, blank=True)
    legacy_tag = models.PositiveIntegerField(null=True)  # if imported; see upgrade/merging.py

    objects = PastGameQuerySet.as_manager()

    class Meta:
        constraints = (models.UniqueConstraint(fields=["player", "key"], name="no_game_twice"),)
        indexes = (
            models.Index(fields=["player", "played_at"], name="games_in_order"),
            models.Index(
                fields=["player", "variant_name", "played_at"],
                name="rated_games",
                condition=Q(rated=True),
            ),
            models.Index(fields=["friend", "room"], name="games_of_friends"),
            # Holds all that a score or the ladder reads, so that counting touches no row.
            models.Index(
                "player",
                "variant_name",
                "versus",
                "ending",
                "practice",
                "friend",
                "assisted",
                "side",
                "friend_name",
                name="totals",
            ),
        )

    @classmethod
    def of(
        cls, game: AnyGame, versus: Versus, side: Mark, resigned: str = "", **fields: object
    ) -> Self:
        """Build an unsaved row, with the columns that queries ask about."""
        variant = variant_of(game)
        past = cls(
            variant_name=variant.name,
            moves=notation.write(game),
            versus=versus,
            side=side,
            resigned=resigned,
            **fields,
        )
        past.ending = Ending.of(past.outcome, side)
        if past.shows_skill:
            past.rated = bool(variant.coach.choices(game, side))  # whether any choice mattered
        return past

    @property
    def own_side(self) -> Mark | None:
        return None if self.versus == Versus.LOCAL else Mark(self.side)

    @property
    def viewpoint(self) -> Viewpoint:
        resigned = Mark(self.resigned) if self.resigned else None
        return Viewpoint(self.own_side, Versus(self.versus), resigned)

    @property
    def before_deciding_move(self) -> AnyGame | None:
        return self.game.truncate(self.deciding_move - 1) if self.deciding_move else None

    @property
    def shows_skill(self) -> bool:
        """Whether it was played to the end, against someone else, and without help."""
        is_played_out = self.ending != Ending.UNFINISHED and self.own_side is not None
        return is_played_out and not (self.practice or self.assisted)


class Mistake(models.Model):
    """A position in which the player went wrong, undone or not."""

    player = models.ForeignKey(Player, models.CASCADE, related_name="mistakes", db_index=False)
    variant_name = models.CharField(max_length=16, db_default="classic")
    shape = models.CharField(max_length=81 + 1)  # the same however the board is turned
    moves = models.CharField(max_length=2 * 81, blank=True)  # that last led to it
    played = models.PositiveSmallIntegerField(null=True)  # the square, in Ultimate
    made_at = models.DateTimeField()
    # Made since it was last answered right, so it is practised anew, whatever the lesson remembers.
    is_due = models.BooleanField(default=False, db_default=False)

    class Meta:
        ordering = ("-made_at", "id")
        constraints = (
            models.UniqueConstraint(fields=["player", "shape"], name="no_mistake_twice"),
        )


class PuzzleAttempt(models.Model):
    """One go at a puzzle. There is another only when its day comes after the first was begun."""

    player = models.ForeignKey(Player, models.CASCADE, related_name="attempts", db_index=False)
    number = models.PositiveIntegerField()
    is_daily = models.BooleanField(default=False)  # it was begun on the puzzle's day or the next
    day = models.DateField()  # the puzzle's if so, and else that on which it was begun
    is_utc_day = models.BooleanField(default=False, db_default=False)  # as all were before 8.1
    # Squares, as in a game's notation.
    played = models.CharField(max_length=14, blank=True)  # the right moves and their replies
    ahead = models.CharField(max_length=14, blank=True)  # a win from there, if one was worked out
    tried = models.CharField(max_length=2 * 81, blank=True)  # in vain, for the move at hand
    wrong = models.CharField(max_length=4, blank=True)  # the latest try, and its refutation
    misses = models.PositiveIntegerField(default=0)
    asked_for_help = models.BooleanField(default=False)  # with the move at hand
    had_help = models.BooleanField(default=False)  # with any move
    was_shown = models.BooleanField(default=False)
    finished_on = models.DateField(null=True)

    class Meta:
        constraints = (
            models.UniqueConstraint(fields=["player", "number", "day"], name="no_attempt_twice"),
        )


class Usage(models.Model):
    """What one address has used of one limit. The key is a keyed digest, not the address."""

    key = models.CharField(primary_key=True, max_length=32)
    count = models.PositiveIntegerField(default=0)
    until = models.DateTimeField(db_index=True)
