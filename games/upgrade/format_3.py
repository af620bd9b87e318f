"""Reading session version 3, whose games and scores are tables of bits in base64."""

from collections import Counter
from collections.abc import Iterator
from datetime import datetime
from itertools import accumulate, pairwise, product
from zlib import crc32

from django.utils.http import urlsafe_base64_decode, urlsafe_base64_encode

from games.board.variants import CLASSIC, ULTIMATE, AnyVariant
from games.core import notation
from games.core.board import Mark
from games.core.game import AnyGame
from games.core.opponent import Difficulty
from games.core.ultimate import notation as ultimate_notation
from games.learn.progress import Progress
from games.local.play import Mode, Play, Setup
from games.players import records
from games.players.models import PastGame
from games.upgrade.contents import (
    OPPONENTS,
    CookieContents,
    Json,
    ListedGame,
    VariantRecord,
    bits_of,
    moment,
)

# Cookies name each of these by its place.
SETUPS = [
    Setup(Mode(mode), Difficulty(level), Mark(side))
    for mode, level, side in product(("computer", "local"), ("easy", "medium", "hard"), "XO")
]
LESSONS = ("win", "block", "fork", "defend", "trap", "mistakes")
COUNTED = list(product(OPPONENTS, ("lost", "drawn", "won")))


def read(stored: dict[str, Json]) -> CookieContents:
    """Decode a session. Raises ArithmeticError, LookupError, TypeError or ValueError if damaged."""
    variants = [_variant_record(CLASSIC, stored["play"], stored["record"], stored["hints"])]
    if "ultimate" in stored:
        variants.append(_variant_record(ULTIMATE, *stored["ultimate"]))
    _, (browser_id, _), _, cleared_at = stored["record"]
    return CookieContents(variants, _lessons(*stored["progress"]), moment(cleared_at), browser_id)


def _variant_record(variant: AnyVariant, board: Json, record: Json, hints: int) -> VariantRecord:
    setup, moves, practice, start, unrecorded, assisted, tag, played_at, *rest = board
    _revision, put_aside, *is_back = rest
    play = Play(
        variant,
        (variant.parse(moves) if isinstance(moves, str) else _game(variant, moves)).squares,
        SETUPS[setup],
        hints=bool(hints),
        practice_setup=None if practice is None else SETUPS[practice],
        start=start,
        assisted=bool(assisted),
        played_at=moment(played_at),
        is_back=any(is_back),
        legacy_tag=tag,
    )
    packed_games, (_, score), undone, _ = record
    games = [_listed(variant, *event) for event in _timeline(packed_games)]
    columns = [records.score_key(variant.name, *each) for each in COUNTED]
    (horizon, older), *shares = (
        (browser_id, +Counter(dict(zip(columns, counts, strict=True))))
        for browser_id, *counts in _rows(score)
    )
    return VariantRecord(
        play,
        games,
        is_counted=play.is_over and not unrecorded,
        put_aside=next((past for past, _ in games if _name(past) == put_aside), None),
        older=older,
        horizon=horizon,
        shares=dict(shares),
        undone=[(notation.from_number(number), at) for at, (number,) in _timeline(undone)],
    )


def _listed(variant: AnyVariant, played_at: datetime, row: list[int]) -> ListedGame:
    """Decode a game. A start beyond the board means no practice; one further, that it had no id."""
    number, opponent, side, start, assisted, tag = row
    practice = start < len(variant.squares)
    past = PastGame.of(
        _game(variant, number),
        OPPONENTS[opponent],
        Mark.O if side else Mark.X,
        practice=practice,
        start=start if practice else 0,
        assisted=bool(assisted),
        played_at=played_at,
        legacy_tag=tag,
    )
    return ListedGame(past, without_id=start > len(variant.squares))


def _game(variant: AnyVariant, number: int) -> AnyGame:
    if variant is CLASSIC:
        return notation.from_number(number)
    return ultimate_notation.from_number(number)


def _name(past: PastGame) -> str:
    """The name by which the game on the board knows the one put aside."""
    checksum = urlsafe_base64_encode(crc32(past.moves.encode()).to_bytes(4).lstrip(b"\0"))
    return f"{past.legacy_tag}-{past.moves if len(past.moves) <= 9 else checksum}"


def _lessons(seed: int, done: str, turns: str, missed: str) -> dict[str, Progress]:
    lessons, comebacks = {}, _rows(missed)
    for name, learnt, row in zip(LESSONS, done.split("."), _rows(turns), strict=True):
        turn, answered, this_round = (*row, 0b100)[:3]
        # In binary, a round is a 1, its results, and two flags.
        *results, repeats, was_finished = (digit == "1" for digit in f"{this_round:b}"[1:])
        progress = Progress(
            seed,
            bits_of(_number(learnt)),
            turn,
            tuple((number, due) for lesson, number, due in comebacks if LESSONS[lesson] == name),
            notation.write(notation.from_number(answered)),
            tuple(results),
            repeats,
            was_finished,
        )
        if progress != Progress(seed):
            lessons[name] = progress
    return lessons


def _number(text: str) -> int:
    return int.from_bytes(urlsafe_base64_decode(text))


def _rows(text: str) -> list[list[int]]:
    """Decode a table: the columns' widths in bits, a dot, and all rows as one number after a 1."""
    widths, number = text.split(".")
    bits = f"{_number(number):b}"[1:]
    borders = [0, *accumulate(urlsafe_base64_decode(widths))]
    rows = [bits[start : start + borders[-1]] for start in range(0, len(bits), borders[-1] or 1)]
    return [[int(row[start:end], 2) for start, end in pairwise(borders)] for row in rows]


def _timeline(text: str) -> Iterator[tuple[datetime, list[int]]]:
    """Decode a table that follows a time in hundredths of a second. Each row begins with a gap."""
    if text:
        newest, table = text.split(".", 1)
        ticks = _number(newest)
        for gap, *row in _rows(table):
            ticks -= gap
            yield moment(ticks / 100), row
