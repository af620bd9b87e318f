"""The rule that each lesson teaches, as the squares that someone who obeys it may take."""

from games.core.board import Board
from games.core.kinds import Kind, right_moves
from games.core.threats import is_fork, threats

CENTRE, CORNERS = 5, (1, 3, 7, 9)


def allowed(kind: Kind, board: Board) -> set[int]:
    """The squares that the rule of this kind allows, in a position of that kind."""
    mark = board.turn
    match kind:
        case Kind.WIN:
            return {threat.square for threat in threats(board, mark)}
        case Kind.BLOCK:
            return {threat.square for threat in threats(board, mark.other)}
        case Kind.FORK:
            return forks(board)
        case Kind.DEFEND:
            return opening(board) or leaving_no_fork(board) or _forcing_a_harmless_block(board)
        case Kind.TRAP:
            return {square for square, after in _blocked(board).items() if _safe_forks(after)}


def is_exception(kind: Kind, board: Board) -> bool:
    """Whether obeying the rule can be wrong here."""
    return not allowed(kind, board) <= set(right_moves(board))


def forks(board: Board) -> set[int]:
    """The squares on which the side to move makes a fork."""
    return {square for square in board.legal_moves if is_fork(board.play(square), board.turn)}


def opening(board: Board) -> set[int]:
    """With at most two marks on the board: the centre, or a corner if that is taken."""
    if len(board.legal_moves) < 7:
        return set()
    return {CENTRE} if board[CENTRE] is None else {s for s in CORNERS if board[s] is None}


def leaving_no_fork(board: Board) -> set[int]:
    return {square for square in board.legal_moves if not forks(board.play(square))}


def _forcing_a_harmless_block(board: Board) -> set[int]:
    other = board.turn.other
    return {square for square, after in _blocked(board).items() if not is_fork(after, other)}


def _safe_forks(board: Board) -> set[int]:
    """The forks that leave the other side no line to complete first."""
    other = board.turn.other
    return {square for square in forks(board) if not threats(board.play(square), other)}


def _blocked(board: Board) -> dict[int, Board]:
    """Each square that makes two in a line, and the position once that has been blocked."""
    played = {square: board.play(square) for square in board.legal_moves}
    return {
        square: after.play(made[0].square)
        for square, after in played.items()
        if (made := threats(after, board.turn))
    }
