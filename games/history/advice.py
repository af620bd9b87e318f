"""What costs a player most, in each game, and where to practise it."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from django.urls import reverse
from django.utils.translation import ngettext, ngettext_lazy, pgettext_lazy

from games.board import wording
from games.core.kinds import Choice, Kind
from games.core.ultimate.reasons import Fault

MIN_CLASSIC_GAMES = 5
LATEST_ULTIMATE_GAMES = 10

MISSED = {
    Kind.WIN: ngettext_lazy(
        "You missed %(wrong)d of %(asked)d instant win.",
        "You missed %(wrong)d of %(asked)d instant wins.",
        "asked",
    ),
    Kind.BLOCK: ngettext_lazy(
        "You missed %(wrong)d of %(asked)d block.",
        "You missed %(wrong)d of %(asked)d blocks.",
        "asked",
    ),
    Kind.FORK: ngettext_lazy(
        "You missed %(wrong)d of %(asked)d fork.",
        "You missed %(wrong)d of %(asked)d forks.",
        "asked",
    ),
    Kind.TRAP: ngettext_lazy(
        "You missed %(wrong)d of %(asked)d chance to set a trap.",
        "You missed %(wrong)d of %(asked)d chances to set a trap.",
        "asked",
    ),
    Kind.DEFEND: ngettext_lazy(
        "You missed %(wrong)d of %(asked)d chance to stop a fork.",
        "You missed %(wrong)d of %(asked)d chances to stop a fork.",
        "asked",
    ),
}


class FaultCategory(NamedTuple):
    label: object
    lesson: str = ""  # without one, the player's own mistakes are the practice


MISSED_WIN = FaultCategory(pgettext_lazy("a mistake", "Missed a forced win"))
ALLOWED_TWO = FaultCategory(pgettext_lazy("a mistake", "Let them line up two boards"))
FAULT_CATEGORIES = {
    fault.name: category
    for fault, category in {
        Fault.GAVE_FREE_CHOICE: FaultCategory(
            pgettext_lazy("a mistake", "Gave a free choice"), "free"
        ),
        Fault.SENT_TO_WINNABLE_BOARD: FaultCategory(
            pgettext_lazy("a mistake", "Sent them to a board to win"), "send"
        ),
        Fault.PASSED_OVER_BOARD: FaultCategory(
            pgettext_lazy("a mistake", "Passed up a board"), "take"
        ),
        Fault.MISSED_WIN: MISSED_WIN,
        Fault.TURNED_WIN_INTO_LOSS: MISSED_WIN,
        Fault.ALLOWED_WIN: FaultCategory(pgettext_lazy("a mistake", "Allowed a forced win")),
        Fault.LEFT_TWO_IN_A_ROW: ALLOWED_TWO,
        Fault.ALLOWED_TWO_IN_A_ROW: ALLOWED_TWO,
        Fault.MISSED_TWO_IN_A_ROW: FaultCategory(
            pgettext_lazy("a mistake", "Did not line up two boards")
        ),
        Fault.EXPECTED_LOSS_OF_BOARD: FaultCategory(
            pgettext_lazy("a mistake", "Put a board at risk")
        ),
    }.items()
}


class Advice(NamedTuple):
    sentence: str
    url: str


class Skill(NamedTuple):
    kind: Kind
    right: int
    asked: int
    costly: int

    @property
    def name(self) -> str:
        return str(wording.KINDS[self.kind])


def skills(games: Iterable[Sequence[Choice]]) -> list[Skill]:
    made: dict[Kind, list[Choice]] = {kind: [] for kind in wording.KINDS}
    for game in games:
        for choice in game:
            made[choice.kind].append(choice)
    return [
        Skill(kind, sum(c.right for c in choices), len(choices), sum(c.costly for c in choices))
        for kind, choices in made.items()
    ]


def for_classic(games: Sequence[Sequence[Choice]]) -> Advice | None:
    """Name the skill that has cost most, once there are enough games."""
    worst = max(skills(games), key=lambda skill: (skill.costly, skill.asked - skill.right))
    if len(games) < MIN_CLASSIC_GAMES or worst.right == worst.asked:
        return None
    counts = {"wrong": worst.asked - worst.right, "asked": worst.asked}
    return Advice(MISSED[worst.kind] % counts, reverse("lesson", args=[worst.kind]))


def for_ultimate(games: Sequence[Mapping[str, str]]) -> Advice | None:
    """Name the commonest fault, from PastGame.faults of the latest games. Of equals, the newest."""
    faults = [fault for game in games[:LATEST_ULTIMATE_GAMES] for fault in game.values()]
    counted = Counter(FAULT_CATEGORIES[fault] for fault in faults if fault)
    if not counted or len(faults) == 1:
        return None
    [(worst, times)] = counted.most_common(1)
    sentence = ngettext(
        "%(weakness)s: %(times)d of your last %(mistakes)d mistake.",
        "%(weakness)s: %(times)d of your last %(mistakes)d mistakes.",
        len(faults),
    )
    url = reverse("lesson", args=[worst.lesson]) if worst.lesson else reverse("ultimate_mistakes")
    return Advice(
        sentence % {"weakness": worst.label, "times": times, "mistakes": len(faults)}, url
    )
