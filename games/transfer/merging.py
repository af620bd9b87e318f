"""Two visitors as one. It is a join: the same in either order, and unchanged when repeated."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import replace
from typing import NamedTuple

from games.board.variant import AnyVariant
from games.local import mistakes
from games.local.past_games import PastGame, fitting
from games.local.play import Play
from games.local.progress import Progress
from games.local.score import Score, counts
from games.local.table import Table
from games.local.visitor import Visitor


class Changes(NamedTuple):
    """What a merge does, in numbers of games."""

    arriving: int  # that were not here
    advancing: int  # unfinished here, and played further there
    going: int  # from here, for lack of room
    going_unfinished: int  # of those
    left_behind: int  # on the other device, for lack of room
    results: int  # added to the score
    mistakes: int  # that were taken back, and so come with no game


def merge(here: Visitor, there: Visitor) -> Visitor:
    """`here`, with all that `there` has earned. Its settings stay its own."""
    used = {**here.tables, **there.tables}
    tables = {variant: merge_tables(here.table(variant), there.table(variant)) for variant in used}
    return Visitor(tables, _progress(here.progress, there.progress))


def changes(here: Visitor, there: Visitor, merged: Visitor) -> dict[AnyVariant, Changes]:
    return {
        variant: table_changes(here.table(variant), there.table(variant), table)
        for variant, table in merged.tables.items()
    }


def total(changes: Iterable[Changes]) -> Changes:
    return Changes(*map(sum, zip(*changes, strict=True)))


def merge_tables(here: Table, there: Table) -> Table:
    theirs = _games(there)
    # A multiset, as games from before tags can be alike in everything.
    both = list((Counter(_games(here)) | Counter(theirs)).elements())
    games, play = [past for past in both if _furthest(past, both) == past], here.play
    for own in here.on_the_board:
        furthest = _furthest(own, both)
        if furthest.game != own.game:
            play = play.resume(furthest)
        if furthest.result is not None and (furthest != own or own in theirs):
            play = replace(play, unrecorded=False)  # a score counts it already
        else:
            games.remove(furthest)  # it is on the board, outside the record
    kept = fitting(games)
    record = replace(
        here.record.listing(kept),
        score=_score(here.record.score, there.score, games),
        undone=mistakes.latest(here.record.undone + there.record.undone),
    )
    return replace(here, play=_with_offer(play, kept), record=record)


def table_changes(here: Table, there: Table, merged: Table) -> Changes:
    before, after = _shown(here), _shown(merged)
    became = [_furthest(past, after) for past in before]
    going = [past for past in before if not _among(past, after)]
    return Changes(
        arriving=sum(not _among(past, became) for past in after),
        advancing=sum(old.game != new.game for old, new in zip(before, became, strict=True)),
        going=len(going),
        going_unfinished=sum(past.result is None for past in going),
        left_behind=sum(not _among(past, after + before) for past in _shown(there)),
        results=(merged.score.total - here.score.total).total(),
        mistakes=len(set(merged.record.undone) - set(here.record.undone)),
    )


def _games(table: Table) -> list[PastGame]:
    return table.on_the_board + table.record.games()


def _shown(table: Table) -> list[PastGame]:
    return [past for past in table.on_the_board if past.result is None] + table.past_games()


def _furthest(past: PastGame, games: list[PastGame]) -> PastGame:
    further = [each for each in games if _gives_way(past, each)]
    return max([past, *further], key=lambda g: (g.game.length, g.played_at, g.assisted))


def _among(past: PastGame, games: list[PastGame]) -> bool:
    return any(_gives_way(past, each) for each in games)


def _gives_way(past: PastGame, other: PastGame) -> bool:
    """An unfinished game gives way to the same game, played at least as far."""
    if past.tag != other.tag or other.game.squares[: past.game.length] != past.game.squares:
        return False
    # Before devices had ids, a result that had been sent could be undone and reached again.
    if past.result is not None and not (past.without_device and other.without_device):
        return past == other
    return (past.opponent, past.side, past.practice) == (other.opponent, other.side, other.practice)


def _with_offer(play: Play, kept: list[PastGame]) -> Play:
    """Continue is offered only for a game that is still waiting."""
    return play if any(past.key == play.put_aside for past in kept) else replace(play, put_aside="")


def _score(own: Score, other: Score, games: list[PastGame]) -> Score:
    own, other = own.folded(other.horizon), other.folded(own.horizon)
    shares = {
        device: own.shares.get(device, Counter()) | other.shares.get(device, Counter())
        for device in {*own.shares, *other.shares}
    }
    # Results without an id may overlap in any way, so only the largest of these is certain.
    older = own.older | other.older | counts(past for past in games if past.without_device)
    older |= counts(games) - sum(shares.values(), Counter())
    return replace(own, shares=shares, older=older).folded()


def _progress(own: Progress, other: Progress) -> Progress:
    """What is learnt adds up."""
    for lesson, theirs in other.lessons.items():
        if theirs.done:
            standing = own.of(lesson)
            own = own.updated(lesson, standing._replace(done=standing.done | theirs.done))
    return own
