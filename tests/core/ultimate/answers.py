"""Prints a digest of all that the compiled code says of 200 seeded positions."""

from hashlib import sha256
from random import Random

from games.core.opponent import Difficulty
from games.core.ultimate.analysis import assess
from games.core.ultimate.forcing import moves_to_win
from games.core.ultimate.opponent import choose_move
from games.core.ultimate.search import search
from tests.core.ultimate.samples import steps


def digest():
    boards, rng = [board for board, _, _ in steps()[::11][:200]], Random(1)
    assert len(boards) == 200
    answers = [
        (
            [tuple(search(board, positions)) for positions in (0, 300, 30_000)],
            assess(board).line,
            assess(board).chance,
            moves_to_win(board, 3),
            [choose_move(board, level, rng) for level in list(Difficulty)[:4]],
        )
        for board in boards
    ]
    answers += [tuple(search(board, 1_000_000)) for board in boards[::20]]  # fills the hash table
    return sha256(repr(answers).encode()).hexdigest()[:16]


if __name__ == "__main__":
    print(digest())
