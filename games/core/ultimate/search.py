"""Minimax with alpha-beta pruning, one move deeper each time, until the positions run out.

Scores are for the side to move. `_Search.score` is where all the time goes, so it is one long
function: a call costs as much as estimating a position.
"""

from contextlib import suppress
from typing import NamedTuple

from games.core.ultimate.board import UltimateBoard
from games.core.ultimate.estimate import (
    FREE_BONUS,
    FREE_INITIATIVE,
    INITIATIVE_OF_BOARD,
    PARTNERS,
    View,
    has_line,
    prospects,
    views,
)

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

ANYWHERE = tuple(range(9))
ONLY = [(board,) for board in ANYWHERE]

# Rank, square, estimate, board, place, both views of the board afterwards, and both prospects.
_Candidate = tuple[float, int, float, int, int, View, View, float, float]


class Result(NamedTuple):
    square: int
    score: float
    proven: bool  # then the score is WIN, -WIN, or 0 for a draw


def search(board: UltimateBoard, positions: int) -> Result:
    """The best square of an unfinished position. It always looks two moves ahead, at least."""
    return _deepen(board, _Search(positions))


def search_line(board: UltimateBoard, positions: int, length: int) -> tuple[Result, list[int]]:
    """The same search, and the squares that it expects from both sides: its principal variation."""
    state, line = _Search(positions), list[int]()
    result = _deepen(board, state)
    while len(line) < length and not board.outcome:
        expected = winning_square(board) or state.best_squares.get(_key(board))
        line.append(expected or search(board, 0).square)
        board = board.play(line[-1])
    return result, line


def _deepen(board: UltimateBoard, state: "_Search") -> Result:
    if square := winning_square(board):
        return Result(square, WIN, proven=True)
    ours, theirs = views(board, board.turn), views(board, board.turn.other)
    position = ours, theirs, prospects(ours), prospects(theirs), _won(ours), _won(theirs)
    free_squares = sum(len(view.moves) for view in ours)

    score, proven = 0.0, False
    with suppress(_OutOfPositionsError):
        # The last round estimates nothing, so it alone can prove a draw.
        for depth in (*range(2, free_squares // 2 + 3), TO_THE_END):
            score = state.score(*position, _sent_to(board), depth, -WIN, WIN)
            if proven := abs(score) == WIN or depth == TO_THE_END:
                break
    # A round that was cut short still counts: it began with the best move of the round before.
    return Result(state.best_squares.get(_key(board), board.legal_moves[0]), score, proven)


def _sent_to(board: UltimateBoard) -> tuple[int, ...]:
    return ONLY[board.sent_to - 1] if board.sent_to else ANYWHERE


def _key(board: UltimateBoard) -> object:
    """As `_Search.score` makes it."""
    return (_sent_to(board), *views(board, board.turn))


def winning_square(board: UltimateBoard) -> int | None:
    """One that wins the game at once."""
    for square in board.legal_moves:
        if (outcome := board.play(square).outcome) and outcome.winner:
            return square
    return None


def _won(boards: list[View]) -> int:
    return sum(view.won << board for board, view in enumerate(boards))


def _give_credit(credit: list[float], refutation: int, moves: list[_Candidate]) -> None:
    """At the expense of the moves that were tried before it."""
    for move in moves:
        square = move[1]
        credit[square] *= CREDIT_KEPT
        if square == refutation:
            break
    credit[refutation] += MOST_CREDIT * (1 - CREDIT_KEPT)


class _OutOfPositionsError(Exception):
    pass


class _Search:
    def __init__(self, positions: int) -> None:
        self.positions_left = positions
        self.best_squares: dict[object, int] = {}  # by position, to be tried first next round
        self.our_credit, self.their_credit = [0.0] * 100, [0.0] * 100

    def score(
        self,
        ours: list[View],
        theirs: list[View],
        our_prospects: float,
        their_prospects: float,
        our_boards: int,
        their_boards: int,
        sent_to: tuple[int, ...],
        depth: int,
        alpha: float,
        beta: float,
    ) -> float:
        """The score if it lies between alpha and beta; otherwise a bound on it.

        `ours` and `theirs` are the nine boards in either side's view, changed in place and put
        back. `our_boards` and `their_boards` are masks of those won.
        """
        self.positions_left -= 1
        if our_prospects < TINY and (alpha >= 0 or their_prospects < TINY):
            return 0.0  # without a line left, a draw is the most that we can have
        key, favourite = None, 0
        if depth > 1:
            if self.positions_left < 0 and depth > 2:  # so the first round always ends
                raise _OutOfPositionsError
            key = (sent_to, *ours)
            favourite = self.best_squares.get(key, 0)

        # Estimate every move, and list those that are to be searched.
        best, moves, credit = -WIN, [], self.our_credit
        for board in sent_to:
            view = ours[board]
            if not view.moves:
                continue
            if view.can_win and has_line(our_boards | 1 << board):
                return WIN
            # Prospects are linear in the chance of one board, and these are the slopes.
            our_stake = their_stake = 0.0
            for first, second in PARTNERS[board]:
                one, other = ours[first], ours[second]
                our_stake += one.our_chance * other.our_chance
                their_stake += one.their_chance * other.their_chance
            for place, after, reverse, our_change, their_change in view.moves:
                we_have = our_prospects + our_stake * our_change
                they_have = their_prospects + their_stake * their_change
                target = reverse if place == board else theirs[place]
                if target.moves:
                    guess = we_have - they_have * (target.initiative + INITIATIVE_OF_BOARD[place])
                else:
                    guess = we_have - they_have * FREE_INITIATIVE - FREE_BONUS
                # At the horizon, look one move further if the reply can win a board.
                if depth > 1 or (depth and target.can_win):
                    square = 10 * board + place + 11
                    rank = WIN if square == favourite else guess + credit[square]
                    moves.append(
                        (rank, square, guess, board, place, after, reverse, we_have, they_have)
                    )
                elif guess > best:
                    if guess >= beta:
                        return guess
                    best = guess
        if not moves:
            return best

        moves.sort(reverse=True)
        if best > alpha:
            alpha = best
        margin = SKIP_MARGIN + SKIP_MARGIN_PER_DEPTH * (depth - 2) if depth > 2 else SKIP_MARGIN
        for _, square, guess, board, place, after, reverse, we_have, they_have in moves:
            next_depth = depth - 1
            # Until some move has escaped a loss, all are searched: a loss must be a proof.
            if guess < alpha and best > -WIN:
                if alpha - guess > margin:
                    if guess > best:
                        best = guess
                    continue
                if depth > 2:
                    next_depth = max(1, next_depth - int((alpha - guess) * DEPTH_PER_SHORTFALL))
            before = ours[board], theirs[board]
            ours[board], theirs[board] = after, reverse
            won = our_boards | 1 << board if after.won else our_boards
            reply_in = ONLY[place] if ours[place].moves else ANYWHERE
            self.our_credit, self.their_credit = self.their_credit, credit
            while True:  # a shallow search only asks whether the move beats alpha
                in_full = next_depth == depth - 1
                score = -self.score(
                    theirs, ours, they_have, we_have, their_boards, won, reply_in,
                    next_depth, -beta if in_full else -alpha - TINY, -alpha,
                )  # fmt: skip
                if in_full or score <= alpha:
                    break
                next_depth = depth - 1  # better than it looked
            self.our_credit, self.their_credit = credit, self.our_credit
            ours[board], theirs[board] = before
            if score > best:
                best = score
                if score > alpha:
                    alpha = score
                    if key:
                        self.best_squares[key] = square
                    if score >= beta:
                        _give_credit(credit, square, moves)
                        break
        return best
