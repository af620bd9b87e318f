"""What a player gets right and wrong, from the games that show their skill."""

from collections import Counter
from itertools import pairwise
from typing import NamedTuple

from django.utils.translation import gettext as _
from django.utils.translation import ngettext, ngettext_lazy

from games.board import wording
from games.board.classic import CLASSIC
from games.core import notation
from games.core.board import Mark
from games.core.kinds import Choice, Kind, choices
from games.local.play import Play
from games.players.models import Ending, Player

ENOUGH_GAMES = 5
LATEST_GAMES = 100
MOST_COLUMNS = 10
WIDTH, HEIGHT = 300, 60  # of the plot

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


class Played(NamedTuple):
    ending: str
    choices: tuple[Choice, ...]


class Bar(NamedTuple):
    kind: Kind
    right: int
    asked: int
    costly: int

    @property
    def name(self) -> str:
        return str(wording.KINDS[self.kind])


class Period(NamedTuple):
    """Some games in a row."""

    games: int
    won: int
    drawn: int
    lost: int
    percent_right: int


def summary(player: Player) -> dict[str, object]:
    rated = player.games.filter(rated=True).newest_first().values_list("ending", "moves", "side")
    games = [
        Played(ending, choices(notation.parse(moves), Mark(side)))
        for ending, moves, side in reversed(list(rated[:LATEST_GAMES]))
    ]
    made = [choice for game in games for choice in game.choices]
    bars = [
        _bar(kind, [choice for choice in made if choice.kind is kind]) for kind in wording.KINDS
    ]
    if len(games) < ENOUGH_GAMES:
        return {"sentence": _too_few(player, len(games)), "bars": bars}
    worst = max(bars, key=lambda bar: (bar.costly, bar.asked - bar.right))
    wrong = worst.asked - worst.right
    counts = {"wrong": wrong, "asked": worst.asked}
    return {
        "sentence": MISSED[worst.kind] % counts
        if wrong
        else _("No mistake in your latest rated games."),
        "worst": worst if wrong else None,
        "bars": bars,
        "plot": _plot(_periods(games, min(MOST_COLUMNS, len(games)))),
        "halves": _periods(games, 2),
    }


def _too_few(player: Player, games: int) -> str:
    if Play.of(player, CLASSIC).hints:
        return _(
            "Hints are on, so your games against the computer are not rated. "
            "Turn them off to see what costs you most."
        )
    more = ENOUGH_GAMES - games
    sentence = ngettext(
        "Finish %(more)d more classic game against the computer or online, "
        "without help, to see what costs you most.",
        "Finish %(more)d more classic games against the computer or online, "
        "without help, to see what costs you most.",
        more,
    )
    return sentence % {"more": more}


def _bar(kind: Kind, made: list[Choice]) -> Bar:
    return Bar(kind, sum(each.right for each in made), len(made), sum(each.costly for each in made))


def _periods(games: list[Played], count: int) -> list[Period]:
    borders = [len(games) * number // count for number in range(count + 1)]
    return [_period(games[start:end]) for start, end in pairwise(borders)]


def _period(games: list[Played]) -> Period:
    results = Counter(game.ending for game in games)
    right = [choice.right for game in games for choice in game.choices]
    share = round(100 * sum(right) / len(right))
    return Period(
        len(games), results[Ending.WON], results[Ending.DRAWN], results[Ending.LOST], share
    )


def _plot(periods: list[Period]) -> dict[str, str]:
    """SVG paths: a column of results for each period, and a line for the share of right choices."""
    paths, step = dict.fromkeys(["won", "drawn", "lost", "right"], ""), WIDTH // len(periods)
    for number, period in enumerate(periods):
        left, below = number * step, 0
        for name in ("won", "drawn", "lost"):
            above = below + getattr(period, name)
            bottom, top = (HEIGHT - HEIGHT * games // period.games for games in (below, above))
            if above > below:
                paths[name] += f"M{left + 2} {bottom}V{top}h{step - 4}V{bottom}z"
            below = above
        height = HEIGHT - HEIGHT * period.percent_right // 100
        paths["right"] += f"{'L' if number else 'M'}{left + step // 2} {height}"
    return paths
