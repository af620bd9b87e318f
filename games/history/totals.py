"""A player's games, counted: their scores, their friends, what can be filtered."""

from collections import Counter, defaultdict
from dataclasses import dataclass
from operator import itemgetter
from typing import NamedTuple

from django.db.models import Count, Max, Min
from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from games.board.variants import VARIANTS, AnyVariant, Versus
from games.board.wording import bidi_isolate
from games.players import records
from games.players.models import Ending, Player, friend_slug
from games.players.records import Tally


class CountRow(NamedTuple):
    """Games that are alike in the columns of the index "totals"."""

    variant_name: str
    versus: str
    ending: str
    practice: bool
    friend: str
    assisted: bool
    side: str
    games: int


@dataclass(frozen=True)
class Friend:
    """An online opponent, as History names them."""

    id: str
    name: str  # the latest that they gave, if any
    number: int  # among the friends of that name, by who was played first

    def __str__(self) -> str:
        return friend_slug(self.id)

    @property
    def label(self) -> str:
        name = bidi_isolate(self.name) or pgettext("who has given no name", "Friend")
        return name if self.number == 1 else f"{name} ({self.number})"

    @property
    def is_known(self) -> bool:
        """Whether a name or a number tells them from other friends."""
        return bool(self.name) or self.number > 1


def opponent_title(opponent: Versus | Friend) -> str:
    if isinstance(opponent, Versus) and not opponent.difficulty:
        return opponent.in_full
    return _("vs %(name)s") % {"name": opponent.label}


class Totals:
    """A player's games, counted in one query."""

    def __init__(self, player: Player) -> None:
        self._player = player
        counted = player.games.values_list(*CountRow._fields[:-1]).annotate(games=Count("*"))
        self._rows = list(map(CountRow._make, counted))
        self.friends = self._friends() if any(row.friend for row in self._rows) else {}
        self.games = Counter[str]()  # by the variant's name
        for row in self._rows:
            self.games[row.variant_name] += row.games

    def endings(self, variant: AnyVariant | None) -> list[Ending]:
        found = {(row.versus == Versus.LOCAL, row.ending) for row in self._of(variant)}
        own = {ending for _is_local, ending in found - {(True, Ending.WON), (True, Ending.LOST)}}
        return [ending for ending in Ending if ending in own]

    def opponents(self, variant: AnyVariant | None) -> list[Versus | Friend]:
        played = {key for row in self._of(variant) for key in (row.versus, row.friend)}
        friends = (friend for friend in self.friends.values() if friend.id in played)
        return [*(versus for versus in Versus if versus in played), *friends]

    def unaided_results(self, variant: AnyVariant) -> set[tuple[str, str, str]]:
        """Each opponent, ending and side that a scored game without hints or Undo has had."""
        return {
            (row.versus, row.ending, row.side)
            for row in self._of(variant)
            if not (row.practice or row.assisted)
        }

    def tallies(self, variant: AnyVariant) -> dict[Versus | Friend, Tally]:
        """The score against each opponent who has been played. Online, that is each friend."""
        counts = defaultdict[str, Counter[str]](Counter)
        for versus in Versus if self._player.unlisted_results else ():
            counts[versus] = records.unlisted_score(self._player, variant, versus)
        for row in self._of(variant):
            if not row.practice:
                counts[row.friend or row.versus][row.ending] += row.games
        opponents: dict[str, Versus | Friend] = {**{v.value: v for v in Versus}, **self.friends}
        found = {each: Tally.of(counts[key]) for key, each in opponents.items() if key in counts}
        return {opponent: tally for opponent, tally in found.items() if any(tally)}

    def _of(self, variant: AnyVariant | None) -> list[CountRow]:
        return [each for each in self._rows if not variant or each.variant_name == variant.name]

    def _friends(self) -> dict[str, Friend]:
        variants = [variant.name for variant in VARIANTS]  # named, so that the index is used
        online = self._player.games.filter(variant_name__in=variants, versus=Versus.ONLINE)
        named = online.exclude(friend="").values_list("friend", "friend_name")
        spans = list(named.annotate(first=Min("id"), last=Max("id")).order_by("first"))
        names = {key: name for key, name, *_ids in sorted(spans, key=itemgetter(3)) if name}
        friends, namesakes = {}, Counter[str]()
        for friend_id in dict.fromkeys(span[0] for span in spans):
            name = names.get(friend_id, "")
            namesakes[name] += 1
            friends[friend_id] = Friend(friend_id, name, namesakes[name])
        return friends
