"""A player's games, counted in one query: their scores, their friends, what can be filtered."""

from collections import Counter, defaultdict
from dataclasses import dataclass
from itertools import product
from typing import Any

from django.db.models import Count, Max, Min
from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from games.board.names import isolated
from games.board.variant import AnyVariant
from games.board.variants import BY_NAME, VARIANTS
from games.board.viewpoint import Versus
from games.players import scores
from games.players.models import Ending, Player, friend_slug
from games.players.scores import Tally

# Those of the index "totals", in its order.
COLUMNS = (
    "variant_name",
    "versus",
    "ending",
    "practice",
    "friend",
    "friend_name",
    "assisted",
    "side",
)


@dataclass(frozen=True)
class Friend:
    id: str
    name: str  # the latest that they gave, if any
    number: int  # among the friends of that name, by who was played first

    def __str__(self) -> str:
        return friend_slug(self.id)

    @property
    def label(self) -> str:
        name = isolated(self.name) or pgettext("who has given no name", "Friend")
        return name if self.number == 1 else f"{name} ({self.number})"

    @property
    def is_known(self) -> bool:
        """By a name or a number."""
        return bool(self.name) or self.number > 1


def title(opponent: Versus | Friend) -> str:
    if isinstance(opponent, Versus) and not opponent.difficulty:
        return opponent.in_full
    return _("vs %(name)s") % {"name": opponent.label}


class Totals:
    def __init__(self, player: Player) -> None:
        self._player = player
        counted = player.games.values(*COLUMNS).annotate(Count("id"), Min("id"), Max("id"))
        self._groups: list[dict[str, Any]] = sorted(
            map(dict, counted), key=lambda group: group["id__min"]
        )
        self.friends = self._friends()
        self.games = Counter[str]()  # by the variant's name
        for group in self._groups:
            self.games[group["variant_name"]] += group["id__count"]

    def latest_variant(self, opponent: Versus | Friend | None) -> AnyVariant:
        """The one last played against that opponent, or else against anyone but oneself."""

        def rank(group: dict[str, Any]) -> tuple[bool, bool, int]:
            fits = opponent in (group["versus"], self.friends.get(group["friend"], ""))
            return fits, group["versus"] != Versus.LOCAL, group["id__max"]

        return BY_NAME[max(self._groups, key=rank)["variant_name"]] if self._groups else VARIANTS[0]

    def endings(self, variant: AnyVariant | None) -> list[Ending]:
        own = {
            group["ending"]
            for group in self._of(variant)
            if group["versus"] != Versus.LOCAL or group["ending"] not in (Ending.WON, Ending.LOST)
        }
        return [ending for ending in Ending if ending in own]

    def opponents(self, variant: AnyVariant | None) -> list[Versus | Friend]:
        played = {group[key] for group in self._of(variant) for key in ("versus", "friend")}
        friends = (friend for friend in self.friends.values() if friend.id in played)
        return [*(versus for versus in Versus if versus in played), *friends]

    def unaided_results(self, variant: AnyVariant) -> set[tuple[str, str, str]]:
        """Each opponent, ending and side that a scored game without hints or Undo has had."""
        return {
            (group["versus"], group["ending"], group["side"])
            for group in self._of(variant)
            if not (group["practice"] or group["assisted"])
        }

    def tallies(self) -> dict[tuple[AnyVariant, Versus | Friend], Tally]:
        """Against each opponent who has been played. Online, that is each friend."""
        counts = defaultdict[tuple[AnyVariant, Versus | Friend], Counter[str]](Counter)
        for variant, versus in product(VARIANTS, Versus):
            counts[variant, versus] = scores.unlisted(self._player, variant, versus)
        for group in self._groups:
            if not group["practice"]:
                opponent = self.friends.get(group["friend"]) or Versus(group["versus"])
                key = BY_NAME[group["variant_name"]], opponent
                counts[key][group["ending"]] += group["id__count"]
        in_order = sorted(counts, key=lambda key: VARIANTS.index(key[0]))
        return {key: tally for key in in_order if any(tally := Tally.of(counts[key]))}

    def _of(self, variant: AnyVariant | None) -> list[dict[str, Any]]:
        return [
            each for each in self._groups if not variant or each["variant_name"] == variant.name
        ]

    def _friends(self) -> dict[str, Friend]:
        online = [group for group in self._groups if group["friend"]]
        by_age = sorted(online, key=lambda group: group["id__max"])
        names = {group["friend"]: group["friend_name"] for group in by_age if group["friend_name"]}
        friends, namesakes = {}, Counter[str]()
        for friend_id in dict.fromkeys(group["friend"] for group in online):
            name = names.get(friend_id, "")
            namesakes[name] += 1
            friends[friend_id] = Friend(friend_id, name, namesakes[name])
        return friends
