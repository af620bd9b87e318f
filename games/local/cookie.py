"""The session's format, version 3: a visitor as JSON. docs/session.md describes it.

Values stand in lists and numbers are packed, as names and digits would not fit the cookie. A value
at the end of a list may be missing, so that one can be added without a new version.
"""

from collections import Counter
from itertools import product
from typing import Any

from games.board.classic import CLASSIC
from games.board.variant import AnyVariant
from games.board.variants import VARIANTS
from games.core import notation
from games.core.board import Mark
from games.core.opponent import Difficulty
from games.core.solver import Result
from games.local import packing
from games.local.mistakes import Mistake
from games.local.past_games import SHORT
from games.local.play import Play
from games.local.progress import Progress, Standing
from games.local.records import Record
from games.local.score import Score
from games.local.setup import OPPONENTS, Mode, Setup
from games.local.table import Table
from games.local.visitor import Visitor

VERSION = 3
# Cookies rely on the order of these three.
SETUPS = [Setup(*each) for each in product(Mode, Difficulty, Mark)]
LESSONS = ("win", "block", "fork", "defend", "trap", "mistakes")
COUNTED = list(product(OPPONENTS, Result))  # the columns of a score
PARTS = ("play", "record", "hints")  # of a table

Json = Any


def write(visitor: Visitor) -> dict[str, Json]:
    """The classic table's parts lie at the top. Any other is under its name, once it is used."""
    others = (table for variant, table in visitor.tables.items() if variant is not CLASSIC)
    return {
        "version": VERSION,
        **dict(zip(PARTS, _write_table(visitor.classic), strict=True)),
        **{table.variant.name: _write_table(table) for table in others},
        "progress": _write_progress(visitor.progress),
    }


def read(stored: dict[str, Json]) -> Visitor:
    """Raises ArithmeticError, LookupError, TypeError or ValueError if it has another shape."""
    if stored["version"] != VERSION:
        raise ValueError("Unknown session version")
    named = {**stored, CLASSIC.name: [stored[part] for part in PARTS]}
    tables = {each: _read_table(named[each.name], each) for each in VARIANTS if each.name in named}
    return Visitor(tables, _read_progress(stored["progress"]))


def _write_table(table: Table) -> Json:
    return [_write_play(table.play), _write_record(table.record), int(table.hints)]


def _read_table(stored: Json, variant: AnyVariant) -> Table:
    play, record, hints = stored
    return Table(_read_play(play, variant), _read_record(record, variant), bool(hints))


def _write_play(play: Play) -> Json:
    moves = notation.write(play.game)
    return [
        SETUPS.index(play.setup),
        moves if len(moves) <= SHORT else play.variant.to_number(play.game),
        play.practice_setup and SETUPS.index(play.practice_setup),
        *map(int, [play.start, play.unrecorded, play.assisted, play.tag]),
        play.played_at,
        play.revision,
        play.put_aside,
        int(play.is_back),
    ]


def _read_play(stored: Json, variant: AnyVariant) -> Play:
    setup, moves, practice, start, unrecorded, assisted, tag, played_at, *rest = stored
    revision, put_aside, *is_back = rest
    return Play(
        SETUPS[setup],
        variant.parse(moves) if isinstance(moves, str) else variant.from_number(moves),
        None if practice is None else SETUPS[practice],
        int(start),
        bool(unrecorded),
        bool(assisted),
        int(tag),
        float(played_at),
        str(revision),
        str(put_aside),
        any(is_back),
    )


def _write_record(record: Record) -> Json:
    undone = [(each.made_at, [notation.to_number(each.position)]) for each in record.undone]
    score = _write_score(record.score)
    return [record.packed_games, score, packing.pack_timeline(undone), record.cleared_at]


def _read_record(stored: Json, variant: AnyVariant) -> Record:
    games, score, undone, cleared_at = stored
    events = packing.unpack_timeline(str(undone))
    mistakes = (Mistake(made_at, notation.from_number(moves)) for made_at, (moves,) in events)
    return Record(str(games), _read_score(score), tuple(mistakes), float(cleared_at), variant)


def _write_score(score: Score) -> Json:
    shares = [(score.horizon, score.older), *score.shares.items()]
    rows = [[device, *(share[each] for each in COUNTED)] for device, share in shares]
    return [packing.pack_number(score.device), packing.pack_table(rows)]


def _read_score(stored: Json) -> Score:
    own, table = map(str, stored)
    (horizon, older), *shares = (
        (device, +Counter(dict(zip(COUNTED, counts, strict=True))))
        for device, *counts in packing.unpack_table(table)
    )
    return Score(packing.unpack_number(own), dict(shares), older, horizon)


def _write_progress(progress: Progress) -> Json:
    standings = list(map(progress.of, LESSONS))
    turns = [
        (each.turn, notation.to_number(notation.parse(each.answered)), _write_round(each))
        for each in standings
    ]
    missed = [(lesson, *each) for lesson, one in enumerate(standings) for each in one.missed]
    done = ".".join(packing.pack_number(each.done) for each in standings)
    return [progress.seed, done, packing.pack_table(turns), packing.pack_table(missed)]


def _write_round(standing: Standing) -> int:
    """In binary: a 1, the results, and the two flags."""
    bits = (*standing.results, standing.repeats, standing.was_finished)
    return int("1" + "".join(str(int(bit)) for bit in bits), 2)


def _read_round(stored: int = 0b100) -> tuple[tuple[bool, ...], bool, bool]:
    *results, repeats, was_finished = (digit == "1" for digit in f"{stored:b}"[1:])
    return tuple(results), repeats, was_finished


def _read_progress(stored: Json) -> Progress:
    seed, done, turns, missed = stored
    columns = zip(LESSONS, str(done).split("."), packing.unpack_table(str(turns)), strict=True)
    comebacks = packing.unpack_table(str(missed))
    lessons = {
        name: Standing(
            packing.unpack_number(bits),
            turn,
            tuple((number, due) for lesson, number, due in comebacks if LESSONS[lesson] == name),
            notation.write(notation.from_number(answered)),
            *_read_round(*this_round),
        )
        for name, bits, (turn, answered, *this_round) in columns
    }
    return Progress(int(seed), {name: each for name, each in lessons.items() if any(each)})
