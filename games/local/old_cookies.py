"""Reading sessions of versions 1 and 2. The next change saves them as the current version."""

import re
from base64 import urlsafe_b64decode, urlsafe_b64encode
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from zlib import crc32

from games.board.classic import CLASSIC
from games.core import notation
from games.core.board import Mark
from games.core.game import Game
from games.core.opponent import Difficulty
from games.core.solver import Result
from games.core.symmetry import shape
from games.local import mistakes
from games.local.cookie import Json
from games.local.mistakes import Mistake
from games.local.past_games import PastGame, fitting
from games.local.play import Play
from games.local.progress import Progress, Standing
from games.local.records import Record
from games.local.score import Counts, Score, counts
from games.local.setup import OPPONENTS, Mode, Setup
from games.local.table import Table
from games.local.visitor import Visitor

VERSIONS = (1, 2)
BY_LETTER = dict(zip("emhp", OPPONENTS, strict=True))

# Version 1 wrote moves, opponent, side, "?" for practice, and time: 14253hX1798000000
SPELT_OUT = re.compile(r"\b([1-9]{1,9})([emhp])([XO])(\??)([0-9]{1,10})")
# In version 2 a game is one number in 13 characters of base64, and a "~" begins a run of them. Its
# digits, lowest first, have these bases: the moves, the opponent, the side, practice, assisted, the
# start and the tag. The rest is the Unix time.
PACKED = re.compile(r"[\w-]{13}", re.ASCII)
TAGS = 2**18
BASES = (notation.NUMBERS, 4, 2, 2, 2, 9, TAGS)
MOST_MISTAKES = 30


def read(stored: dict[str, Json]) -> Visitor:
    """Raises LookupError, TypeError or ValueError if it is damaged."""
    if stored["version"] == 1:
        inherited = len(stored["moves"]) if stored["practice"] and not stored["touched"] else 0
        stored = stored | {"game": [0, inherited, stored["hints"], "", None], "progress": (0, {})}
    play, ended = _play(stored), []
    if play.has_unrecorded_result:
        # Nothing says whether it has gone to another device, so its result is final.
        play, ended = replace(play, unrecorded=False), [_upgraded(play.as_past)]
    games = ended + read_games(str(stored["past"]))
    kept = set(fitting(games))
    games = [past for past in games if past in kept]  # _progress needs the stored order
    score = read_score(stored["score"]) + counts(ended)
    visitor = _owning(games, score, stored)
    return visitor.with_table(replace(visitor.classic, play=play, hints=bool(stored["hints"])))


def read_sent(contents: dict[str, Json]) -> Visitor:
    """What version 2 put into a code for moving. The game on the board is among its past ones."""
    return _owning(read_games(contents["past"]), read_score(contents["score"]), contents)


def read_games(text: str) -> list[PastGame]:
    return list(map(_upgraded, _games(text)))


def read_score(tallies: Mapping[str, Sequence[int]]) -> Counts:
    results = (Result.WIN, Result.DRAW, Result.LOSS)
    found = {
        (BY_LETTER[letter], result): int(games)
        for letter, tally in dict(tallies).items()
        for result, games in zip(results, tally, strict=True)
    }
    return +Counter(found)


def _owning(games: list[PastGame], total: Counts, stored: dict[str, Json]) -> Visitor:
    record = Record(score=Score(older=total), cleared_at=float(stored["cleared"])).listing(games)
    return Visitor({CLASSIC: Table(record=record)}, _progress(stored["progress"], games))


def _play(stored: dict[str, Json]) -> Play:
    tag, start, assisted, put_aside, practice_setup = stored["game"]
    setup = [stored["mode"], stored["difficulty"], stored["side"]]
    play = Play(
        setup=_setup(*setup),
        game=notation.parse(stored["moves"]),
        practice_setup=_setup(*practice_setup or setup) if stored["practice"] else None,
        start=int(start),
        unrecorded=bool(stored["touched"]),
        assisted=bool(assisted),
        tag=int(tag),
        played_at=int(stored["played"]),
        revision=str(stored["revision"]),
        put_aside=next((past.key for past in read_games(str(put_aside))), ""),
    )
    return replace(play, tag=_upgraded(play.as_past).tag)


def _setup(mode: str, difficulty: str, side: str) -> Setup:
    return Setup(Mode(mode), Difficulty(difficulty), Mark(side))


def _games(text: str) -> Iterator[PastGame]:
    spelt_out, _, packed = text.partition("~")
    for moves, letter, side, practice, time in SPELT_OUT.findall(spelt_out):
        with suppress(ValueError):  # one unreadable game is no reason to lose the rest
            game = notation.parse(moves)
            yield PastGame(game, BY_LETTER[letter], Mark(side), bool(practice), int(time))
    for entry in PACKED.findall(packed):
        with suppress(ValueError):
            yield _unpack(entry)


def _unpack(entry: str) -> PastGame:
    number, digits = int.from_bytes(urlsafe_b64decode(entry.rjust(16, "A"))), []
    for base in BASES:
        number, digit = divmod(number, base)
        digits.append(digit)
    moves, opponent, side, practice, assisted, start, tag = digits
    game, own = notation.from_number(moves), Mark("XO"[side])
    return PastGame(
        game, OPPONENTS[opponent], own, bool(practice), number, start, bool(assisted), tag
    )


def _upgraded(past: PastGame) -> PastGame:
    return replace(past, tag=past.tag or _derived_tag(past), without_device=past.is_scored)


def _derived_tag(past: PastGame) -> int:
    """Version 1 had no tags. Version 2 gave a game that it continued a checksum of its entry."""
    moves, opponent = past.variant.to_number(past.game), OPPONENTS.index(past.opponent)
    digits = (moves, opponent, past.side is Mark.O, past.practice, past.assisted, past.start, 0)
    number = int(past.played_at)
    for digit, base in zip(digits[::-1], BASES[::-1], strict=True):
        number = number * base + digit
    return crc32(b"~" + urlsafe_b64encode(number.to_bytes(12))[-13:]) % TAGS


def _progress(stored: Json, games: list[PastGame]) -> Progress:
    seed, lessons = stored
    progress = Progress(int(seed))
    for name, (done, turn, missed, answered, checksum) in dict(lessons).items():
        standing = Standing(int(done), int(turn), tuple(map(tuple, missed)), str(answered))
        if name == "mistakes":
            standing = _by_position(standing, checksum, games)
        progress = progress.updated(name, standing)
    return progress


def _by_position(standing: Standing, checksum: int, games: list[PastGame]) -> Standing:
    """Version 2 remembered a mistake by its place in the list of them, and that list's checksum.

    Games played since then have changed the list, so they are left out one by one.
    """
    by_game = list(map(mistakes.made_in, games))
    for newer in range(len(games)):
        listed = _listed_mistakes(by_game[newer:])
        if crc32("".join(listed).encode()) % 10**5 == checksum:
            numbers = dict(enumerate(map(mistakes.number, listed.values())))
            done = sum(1 << numbers[place] for place in numbers if standing.done >> place & 1)
            missed = tuple((numbers[n], due) for n, due in standing.missed if n in numbers)
            return standing._replace(done=done, missed=missed)
    return Standing(turn=standing.turn + 1)


def _listed_mistakes(by_game: list[list[Mistake]]) -> dict[str, Game]:
    found: dict[str, Game] = {}
    for made in by_game:
        for _, position in made:
            found.setdefault(shape(position.board), position)
        if len(found) >= MOST_MISTAKES:
            break
    return found
