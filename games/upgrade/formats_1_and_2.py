"""Reading session versions 1 and 2, which had only the classic game."""

import re
from base64 import urlsafe_b64decode, urlsafe_b64encode
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from zlib import crc32

from games.board.variants import CLASSIC, Versus
from games.core import notation
from games.core.board import Mark
from games.core.game import Game
from games.core.symmetry import shape
from games.learn.classic import mistake_number
from games.learn.progress import Progress
from games.local.play import Play, Setup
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

BY_LETTER = dict(zip("emhp", OPPONENTS, strict=True))
SETTINGS = ("mode", "difficulty", "side")

# Version 1 wrote moves, opponent, side, "?" for practice, and time: 14253hX1798000000
SPELT_OUT = re.compile(r"\b([1-9]{1,9})([emhp])([XO])(\??)([0-9]{1,10})")
# In version 2 a game is one number in 13 characters of base64, and a "~" begins a run of them. Its
# digits, lowest first, have these bases: the moves, the opponent, the side, practice, assisted, the
# start and the tag. The rest is the Unix time.
PACKED = re.compile(r"[\w-]{13}", re.ASCII)
TAGS = 2**18
BASES = (notation.NUMBERS, 4, 2, 2, 2, 9, TAGS)
MAX_MISTAKES = 30


def read(stored: dict[str, Json]) -> CookieContents:
    """Decode a session. Raises LookupError, TypeError or ValueError if it is damaged."""
    if stored["version"] == 1:
        inherited = len(stored["moves"]) if stored["practice"] and not stored["touched"] else 0
        stored = stored | {"game": [0, inherited, stored["hints"], "", None], "progress": (0, {})}
    play, games = _play(stored), _games(stored["past"])
    older = Counter(
        {
            records.score_key(CLASSIC.name, BY_LETTER[letter], ending): count
            for letter, tally in stored["score"].items()
            for ending, count in zip(records.RESULTS, tally, strict=True)
        }
    )
    if play.is_over and play.has_own_move and stored["touched"]:
        # Nothing says whether it has gone to another device, so it is counted as those were.
        games.insert(0, play.as_past())
        older[records.score_key(CLASSIC.name, play.versus, games[0].ending)] += not play.practice
    offered = [(past.legacy_tag, past.moves) for past in _games(stored["game"][3])]
    record = VariantRecord(
        play,
        [ListedGame(past, without_id=True) for past in games],
        is_counted=play.is_over,
        put_aside=next((past for past in games if (past.legacy_tag, past.moves) in offered), None),
        older=+older,
    )
    seed, lessons = stored["progress"]
    return CookieContents([record], _lessons(seed, lessons, games), moment(stored["cleared"]))


def _play(stored: dict[str, Json]) -> Play:
    tag, start, assisted, _, practice_setup = stored["game"]
    setup = [stored[name] for name in SETTINGS]
    play = Play(
        CLASSIC,
        notation.parse(stored["moves"]).squares,
        _setup(setup),
        hints=bool(stored["hints"]),
        practice_setup=_setup(practice_setup or setup) if stored["practice"] else None,
        start=start,
        assisted=bool(assisted),
        played_at=moment(int(stored["played"])),
    )
    return replace(play, legacy_tag=tag or _derived_tag(play.as_past()))


def _setup(values: list[str]) -> Setup:
    return Setup.from_json(dict(zip(SETTINGS, values, strict=True)))


def _games(text: str) -> list[PastGame]:
    games = list(_entries(text))
    for past in games:
        past.legacy_tag = past.legacy_tag or _derived_tag(past)
    return games


def _entries(text: str) -> Iterator[PastGame]:
    spelt_out, _, packed = text.partition("~")
    for moves, letter, side, practice, time in SPELT_OUT.findall(spelt_out):
        with suppress(ValueError):  # one unreadable game is no reason to lose the rest
            game, versus, at = notation.parse(moves), BY_LETTER[letter], moment(int(time))
            yield PastGame.of(game, versus, Mark(side), practice=bool(practice), played_at=at)
    for entry in PACKED.findall(packed):
        with suppress(ValueError):
            yield _unpack(entry)


def _unpack(entry: str) -> PastGame:
    number, digits = int.from_bytes(urlsafe_b64decode(entry.rjust(16, "A"))), []
    for base in BASES:
        number, digit = divmod(number, base)
        digits.append(digit)
    moves, opponent, side, practice, assisted, start, tag = digits
    return PastGame.of(
        notation.from_number(moves),
        OPPONENTS[opponent],
        Mark("XO"[side]),
        practice=bool(practice),
        start=start,
        assisted=bool(assisted),
        played_at=moment(number),
        legacy_tag=tag,
    )


def _derived_tag(past: PastGame) -> int:
    """The tag that version 2 gave a game of version 1, which had none: a checksum of its entry."""
    moves = notation.to_number(notation.parse(past.moves))
    opponent = OPPONENTS.index(Versus(past.versus))
    digits = (moves, opponent, past.side == Mark.O, past.practice, past.assisted, past.start, 0)
    number = int(past.played_at.timestamp())
    for digit, base in zip(digits[::-1], BASES[::-1], strict=True):
        number = number * base + digit
    return crc32(b"~" + urlsafe_b64encode(number.to_bytes(12))[-13:]) % TAGS


def _lessons(seed: int, stored: dict[str, Json], games: list[PastGame]) -> dict[str, Progress]:
    lessons = {}
    for name, (done, turn, missed, answered, checksum) in stored.items():
        progress = Progress(seed, bits_of(done), turn, tuple(map(tuple, missed)), answered)
        lessons[name] = _by_position(progress, checksum, games) if name == "mistakes" else progress
    return lessons


def _by_position(progress: Progress, checksum: int, games: list[PastGame]) -> Progress:
    """Renumber the progress in a player's own mistakes.

    Version 2 remembered a mistake by its place in the list of them, and that list's checksum. Games
    played since then have changed the list, so they are left out one by one.
    """
    by_game = list(map(records.wrong_positions, games))
    for newer in range(len(games)):
        listed = _listed_mistakes(by_game[newer:])
        if crc32("".join(listed).encode()) % 10**5 == checksum:
            numbers = dict(enumerate(map(mistake_number, listed.values())))
            done = frozenset(numbers[place] for place in numbers if place in progress.done)
            missed = tuple((numbers[n], due) for n, due in progress.missed if n in numbers)
            return progress._replace(done=done, missed=missed)
    return Progress(progress.seed, turn=progress.turn + 1)


def _listed_mistakes(by_game: list[list[Game]]) -> dict[str, Game]:
    found: dict[str, Game] = {}
    for positions in by_game:
        for position in positions:
            found.setdefault(shape(position.board), position)
        if len(found) >= MAX_MISTAKES:
            break
    return found
