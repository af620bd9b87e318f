"""Minimax with alpha-beta pruning, one move deeper each time, until the positions run out.

Numba compiles it when this module is imported, or loads it from its cache. Both take a while, so
other modules import this one inside the functions that search.

A score is for the side to move, so each side maximises the negation of the other's: negamax. A
search works in one NumPy record, `STATE`, with a `NODE` for each move that it looks ahead. Numba
passes a record as a bare pointer, so nothing is allocated, and other threads run meanwhile.

Compiled code checks no index, so each position comes from the rules, through `_state_at`. Numba's
cache notices a change only in this file, so the table of views is an argument, not a constant.
"""

from math import inf, isnan, nan
from typing import Any, NamedTuple, TypeAlias

import numpy as np
from numba import boolean, float64, from_dtype, int64, njit
from numba.extending import register_jitable

from games.core.board import LINES, Mark
from games.core.ultimate.board import UltimateBoard
from games.core.ultimate.estimate import VIEW, VIEWS, prospects, views

WIN = 100.0  # beyond any estimate, so WIN and -WIN are always proofs
TO_THE_END = 1_000_000  # a depth at which no move is skipped, and no line is cut short
TINY = 1e-9  # above rounding errors, and below the prospects of the least likely line

# A move whose estimate falls short of the best score so far is searched less deeply, or skipped.
DEPTH_PER_SHORTFALL = 38
SKIP_MARGIN = 0.07
SKIP_MARGIN_PER_DEPTH = 0.048
# Moves that have lately refuted others are tried earlier.
MOST_CREDIT = 0.25
CREDIT_KEPT = 0.95
# A hash table keeps each position's best square, to be tried first in the next round.
SLOTS, PROBES = 2**17, 8
HASH_FACTORS = (np.random.RandomState(0).rand(10) * 2**44).astype(int)  # too small to overflow

# Boards are numbered from 0. The tenth is a drawn one: being sent there is a free choice.
ANYWHERE, DRAWN_VIEW = 9, int("121122211", 3)
BOARD_LINES = np.array(LINES) - 1
HAS_LINE = (np.arange(2**9)[:, None, None] >> BOARD_LINES & 1).all(2).any(1)  # by bit mask
# For each board, the other two of each line through it. The drawn one fills them up to four lines.
PARTNERS = np.full((9, 4, 2), ANYWHERE, np.uint8)
for _board in range(9):
    _pairs = [line[line != _board] for line in BOARD_LINES if _board in line]
    PARTNERS[_board, : len(_pairs)] = _pairs

SIDE = np.dtype([("prospects", float), ("won", np.uint16), ("views", np.uint16, 10)], align=True)
CANDIDATE = np.dtype(
    [
        ("estimate", float),  # -inf once it has been searched
        ("rank", float),  # the highest is searched first
        ("our_prospects", float),
        ("their_prospects", float),
        ("after", np.uint16),
        ("reverse", np.uint16),
        ("wins_board", bool),
        ("square", np.uint8),
        ("board", np.uint8),
        ("sends_to", np.uint8),
    ],
    align=True,
)
NODE = np.dtype(
    [
        ("us", SIDE),
        ("them", SIDE),
        ("sent_to", np.int64),
        ("best_square", np.int64),
        ("move_count", np.int64),
        ("moves", CANDIDATE, 81),
    ],
    align=True,
)
STATE = np.dtype(
    [
        ("positions_left", np.int64),
        ("credit", float, (2, 100)),  # by side and square
        ("nodes", NODE, 82),
        ("keys", np.uint32, SLOTS + PROBES),
        ("squares", np.uint8, SLOTS + PROBES),
    ],
    align=True,
)
TABLE = VIEWS.view([("views", VIEW, len(VIEWS))])[0]  # as a record too

Record: TypeAlias = Any  # mypy cannot know its fields, but Numba checks them
_RECORDS = from_dtype(STATE), from_dtype(TABLE.dtype)
_inlined = register_jitable(forceinline=True)


class Result(NamedTuple):
    square: int
    score: float
    proven: bool  # then the score is WIN, -WIN, or 0 for a draw


def search(board: UltimateBoard, positions: int) -> Result:
    """The best square of an unfinished position. It always looks two moves ahead, at least."""
    return search_line(board, positions, 0)[0]


def search_line(board: UltimateBoard, positions: int, length: int) -> tuple[Result, list[int]]:
    """The same search, and the squares that it expects from both sides: its principal variation."""
    if square := winning_square(board):
        return Result(square, WIN, proven=True), [square][:length]
    state = _state_at(board)
    state["positions_left"] = positions
    score, proven = _deepen(state, TABLE, sum(len(small.free) for small in board.boards))
    # A round that was cut short still counts: it began with the best move of the round before.
    result = Result(int(state["nodes"][0]["best_square"]) or board.legal_moves[0], score, proven)
    line = [result.square][:length]
    while len(line) < length and not (board := board.play(line[-1])).outcome:
        expected = winning_square(board) or _recall(_state_at(board, state), 0)
        line.append(expected or search(board, 0).square)
    return result, line


def forces_win(board: UltimateBoard, mark: Mark, moves: int) -> bool:
    """Whether `mark` wins with so many more of its own, by trying everything."""
    if board.outcome:
        return board.outcome.winner is mark
    return _forces_win(_state_at(board), TABLE, 0, board.turn is mark, moves)


def winning_square(board: UltimateBoard) -> int | None:
    """A square that wins the game at once, if there is one."""
    won = _boards_won(board, board.turn)
    return next((s for s in board.board_winners if HAS_LINE[won | (1 << (s // 10 - 1))]), None)


def _boards_won(board: UltimateBoard, mark: Mark) -> int:
    return sum(1 << n for n, small in enumerate(board.boards) if small.winner is mark)


def _state_at(board: UltimateBoard, state: Record = None) -> Record:
    """A new state, or the one given, with that position as its first node."""
    state = np.zeros(1, STATE)[0] if state is None else state
    root = state["nodes"][0]
    for side, mark in ("us", board.turn), ("them", board.turn.other):
        seen = views(board, mark)
        root[side] = prospects(seen), _boards_won(board, mark), [*seen, DRAWN_VIEW]
    root["sent_to"] = board.sent_to - 1 if board.sent_to else ANYWHERE
    return state


# All that follows is compiled. A function must stand below those that it calls.


@_inlined
def _slot(state: Record, node: Record) -> tuple[int, int]:
    """Where a position is in the hash table, or is to go, and the key by which it is known."""
    hashed = node.sent_to * HASH_FACTORS[9]
    for board in range(9):
        hashed += node.us.views[board] * HASH_FACTORS[board]
    slot, key = hashed % SLOTS, (hashed // SLOTS & 0xFFFFFFFF) | 1
    for _ in range(PROBES):
        if state.keys[slot] == 0 or state.keys[slot] == key:
            break
        slot += 1
    return slot, key


@njit(int64(from_dtype(STATE), int64), cache=True, forceinline=True)
def _recall(state: Record, ply: int) -> int:
    """The best square that has been found in that node's position, or 0."""
    slot, key = _slot(state, state.nodes[ply])
    return state.squares[slot] if state.keys[slot] == key else 0


@_inlined
def _list_moves(table: Record, node: Record, credit: Record, depth: int, beta: float) -> float:
    """Estimates every move, and lists those to be searched. Gives the best estimate of the rest."""
    ours, theirs, best, count = node.us.views, node.them.views, -WIN, np.uint64(0)
    our_prospects, their_prospects = node.us.prospects, node.them.prospects
    for board in range(9) if node.sent_to == ANYWHERE else range(node.sent_to, node.sent_to + 1):
        view = table.views[ours[board]]
        if not view.move_count:
            continue
        if (view.marks_needed == 1) & HAS_LINE[node.us.won | (1 << board)]:
            return WIN
        # Prospects are linear in the chance of one board, and these are the slopes.
        our_stake = their_stake = 0.0
        for line in range(4):
            one = table.views[ours[PARTNERS[board, line, 0]]]
            other = table.views[ours[PARTNERS[board, line, 1]]]
            our_stake += one.our_chance * other.our_chance
            their_stake += one.their_chance * other.their_chance
        for index in range(view.move_count):
            move = view.moves[index]
            we_have = our_prospects + our_stake * move.our_change
            they_have = their_prospects + their_stake * move.their_change
            target = table.views[move.reverse if move.place == board else theirs[move.place]]
            estimate: float = we_have - they_have * target.initiative[move.place] - target.bonus
            # At the horizon, look one move further if the reply can win a board.
            if (depth > 1) | ((depth > 0) & (target.marks_needed == 1)):
                square, listed = 10 * board + move.place + 11, node.moves[count]
                listed.sends_to = move.place if target.move_count else ANYWHERE
                listed.after, listed.reverse = move.after, move.reverse
                listed.square, listed.board, listed.wins_board = square, board, move.wins_board
                listed.our_prospects, listed.their_prospects = we_have, they_have
                listed.estimate, listed.rank = estimate, estimate + credit[square]
                count += np.uint64(1)
            elif estimate >= beta:
                return estimate
            else:
                best = max(best, estimate)
    node.move_count = count
    return best


@_inlined
def _next_move(node: Record, least_estimate: float) -> tuple[int, float]:
    """The index of the highest rank with such an estimate, or -1; and the best estimate left."""
    chosen, top_rank, best_estimate = -1, -WIN, -WIN
    for index in range(node.move_count):
        move = node.moves[index]
        rank = move.rank - 4 * WIN * (move.estimate < least_estimate)  # faster than a branch
        chosen = index if rank >= top_rank else chosen
        top_rank, best_estimate = max(top_rank, rank), max(best_estimate, move.estimate)
    return chosen, best_estimate


@_inlined
def _play(node: Record, move: Record, child: Record) -> None:
    child.us, child.them, child.sent_to = node.them, node.us, move.sends_to
    child.us.views[move.board], child.them.views[move.board] = move.reverse, move.after
    child.us.prospects, child.them.prospects = move.their_prospects, move.our_prospects
    child.them.won |= move.wins_board << move.board


@_inlined
def _give_credit(credit: Record, node: Record, refutation: Record) -> None:
    """At the expense of the moves that ranked before it."""
    for index in range(node.move_count):
        move = node.moves[index]
        wins_tie = (move.rank == refutation.rank) & (move.square >= refutation.square)
        credit[move.square] *= CREDIT_KEPT if (move.rank > refutation.rank) | wins_tie else 1
    credit[refutation.square] += MOST_CREDIT * (1 - CREDIT_KEPT)


@njit(float64(*_RECORDS, int64, int64, float64, float64), cache=True, nogil=True)
def _negamax(
    state: Record, table: Record, ply: int, depth: int, alpha: float, beta: float
) -> float:
    """The score if it is between alpha and beta, or else a bound on it. NaN if it is cut short."""
    node, credit = state.nodes[ply], state.credit[ply & 1]
    state.positions_left -= 1
    if node.us.prospects < TINY and (alpha >= 0 or node.them.prospects < TINY):
        return 0.0  # without a line left, a draw is the most that we can have
    if state.positions_left < 0 and depth > 2:  # so the first round always ends
        return nan

    favourite = _recall(state, ply) if depth > 1 else 0
    earned = credit[favourite]
    credit[favourite] = WIN  # so that it ranks first
    best = _list_moves(table, node, credit, depth, beta)
    credit[favourite] = earned
    alpha = max(alpha, best)
    margin = SKIP_MARGIN + SKIP_MARGIN_PER_DEPTH * max(0, depth - 2)

    while alpha < beta:
        # Until some move has escaped a loss, all are searched in full: a loss must be a proof.
        may_prune = best > -WIN
        index, best_skipped = _next_move(node, alpha - margin if may_prune else -WIN)
        if index < 0:
            return max(best, best_skipped)
        move = node.moves[index]
        reduction = int((alpha - move.estimate) * DEPTH_PER_SHORTFALL)
        move.estimate = -inf
        _play(node, move, state.nodes[ply + 1])
        score = inf
        if may_prune and depth > 2 and reduction > 0:
            # A shallower search asks only whether it is better than it looks.
            shallow = max(1, depth - 1 - reduction)
            score = -_negamax(state, table, ply + 1, shallow, -alpha - TINY, -alpha)
        if score > alpha:
            score = -_negamax(state, table, ply + 1, depth - 1, -beta, -alpha)
        if isnan(score):
            return nan
        best = max(best, score)
        if score > alpha:
            alpha, node.best_square = score, move.square
            if depth > 1:
                slot, key = _slot(state, node)
                state.keys[slot], state.squares[slot] = key, move.square
            if score >= beta:
                _give_credit(credit, node, move)
    return best


@njit((*_RECORDS, int64), cache=True, nogil=True)
def _deepen(state: Record, table: Record, free_squares: int) -> tuple[float, bool]:
    """The score of the last whole round, and whether it is proved."""
    score, last = 0.0, free_squares // 2 + 3
    for depth in range(2, last + 1):
        # The last round estimates nothing, so it alone can prove a draw.
        deeper = _negamax(state, table, 0, TO_THE_END if depth == last else depth, -WIN, WIN)
        if isnan(deeper):
            return score, False
        if abs(score := deeper) == WIN:
            break
    return score, True


@njit(boolean(*_RECORDS, int64, boolean, int64), cache=True, nogil=True)
def _forces_win(state: Record, table: Record, ply: int, is_to_move: bool, moves: int) -> bool:
    """For the side that would win: one of its own moves must, and all of the other side's."""
    node, fewest = state.nodes[ply], moves + 1
    own = node.us.views if is_to_move else node.them.views
    for line in range(8):
        needed = 0
        for index in range(3):
            needed += table.views[own[BOARD_LINES[line, index]]].marks_needed
        fewest = min(fewest, needed)
    if fewest > moves:
        return False
    if _list_moves(table, node, state.credit[0], TO_THE_END, WIN) == WIN:
        return is_to_move
    for index in range(node.move_count):
        _play(node, node.moves[index], state.nodes[ply + 1])
        if _forces_win(state, table, ply + 1, not is_to_move, moves - is_to_move) == is_to_move:
            return is_to_move
    return not is_to_move
