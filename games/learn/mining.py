"""Finding puzzles and lessons' positions in games that the computer plays against itself."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import count
from random import Random

from games.core import notation
from games.core.board import Mark
from games.core.opponent import Difficulty
from games.core.ultimate.analysis import DEEP, Assessment, assess
from games.core.ultimate.board import UltimateBoard, UltimateGame
from games.core.ultimate.forcing import moves_to_win, wins_with
from games.core.ultimate.opponent import choose_move
from games.core.ultimate.options import weigh
from games.core.ultimate.rules_of_thumb import RuleOfThumb, obedient_squares
from games.core.ultimate.symmetry import shape
from games.learn.puzzles.collection import WITHIN_BY_WEEKDAY, Puzzle

MIN_SQUARES = 4
CLEARLY_BETTER = 5  # points
GLANCE = 200  # positions, to pass over most candidates cheaply

PuzzleKind = tuple[int, Mark]  # its length, and the side that wins


def puzzles(seed: int, existing: list[Puzzle], how_many: int) -> Iterator[Puzzle]:
    """Find the puzzles that follow the existing ones. Each is from a different game."""
    numbers = range(len(existing) + 1, len(existing) + how_many + 1)
    wanted, spare = list(map(_kind_for, numbers)), defaultdict[PuzzleKind, list[UltimateGame]](list)
    games = _games(f"puzzles {seed + len(existing)}")  # additions come from other games
    seen = {shape(each.start.board) for each in existing}
    for number in numbers:
        kind = _kind_for(number)
        while not spare[kind]:
            lacking = {each for each in wanted if wanted.count(each) > len(spare[each])}
            if found := _longest_puzzle(next(games), lacking):
                within, start = found
                if shape(start.board) not in seen:
                    seen.add(shape(start.board))
                    spare[within, start.board.turn].append(start)
        wanted.remove(kind)
        yield Puzzle(number, kind[0], notation.write(spare[kind].pop(0)))


def _kind_for(number: int) -> PuzzleKind:
    return WITHIN_BY_WEEKDAY[(number - 1) % 7], Mark.X if number % 2 else Mark.O


def _longest_puzzle(game: UltimateGame, kinds: set[PuzzleKind]) -> tuple[int, UltimateGame] | None:
    found = []
    for length, board in enumerate(game.boards()):
        lengths = [within for within, side in kinds if side is board.turn]
        if len(board.legal_moves) < MIN_SQUARES or not lengths:
            continue
        within = moves_to_win(board, max(lengths))
        if within in lengths and sum(wins_with(board, s, within) for s in board.legal_moves) == 1:
            found.append((within, length))
    return (max(found)[0], game.truncate(max(found)[1])) if found else None


def lesson_positions(seed: int, rule: RuleOfThumb) -> Iterator[str]:
    """Find positions that teach a rule: at most one from each game, for X and for O in turn."""
    side, rng = Mark.X, Random(seed)
    for game in _games(f"{rule.__name__} {seed}"):
        boards = list(enumerate(game.boards()))
        rng.shuffle(boards)  # so that not most are from the opening
        for length, board in boards:
            if board.turn is side and _teaches(board, rule):
                side = side.other
                yield notation.write(game, length)
                break


def _teaches(board: UltimateBoard, rule: RuleOfThumb) -> bool:
    """Whether a guess more often fails than not, and three searches all favour the rule."""
    legal, obedient = board.legal_moves, obedient_squares(board, rule)
    if len(legal) < MIN_SQUARES or not 0 < 2 * len(obedient) <= len(legal):
        return False

    def after_each(positions: int) -> dict[int, Assessment]:
        return {square: assess(board.play(square), positions) for square in legal}

    def agrees(found: dict[int, Assessment]) -> bool:
        chances = {square: after.chance_of(board.turn) for square, after in found.items()}
        worst = min(chances.pop(square) for square in obedient)
        # A proved position belongs among the puzzles.
        is_decided = any(found[square].proven for square in obedient)
        return worst >= max(chances.values()) + CLEARLY_BETTER and not is_decided

    return agrees(after_each(GLANCE)) and agrees(weigh(board).squares) and agrees(after_each(DEEP))


def _games(seed: str) -> Iterator[UltimateGame]:
    """Endless games of Medium against itself, as it makes the mistakes that people make."""
    for number in count():
        rng, board, squares = Random(f"{seed} {number}"), UltimateBoard(), []
        while not board.outcome:
            squares.append(choose_move(board, Difficulty.MEDIUM, rng))
            board = board.play(squares[-1])
        yield UltimateGame(tuple(squares))
