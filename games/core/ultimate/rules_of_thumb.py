"""The rules that Ultimate's lessons teach. Each says whether a square obeys it."""

from collections.abc import Callable

from games.core.ultimate.board import UltimateBoard

RuleOfThumb = Callable[[UltimateBoard, int], bool]


def takes_a_board(board: UltimateBoard, square: int) -> bool:
    return square in board.board_winners


def gives_no_board(board: UltimateBoard, square: int) -> bool:
    return not board.play(square).board_winners


def gives_no_free_choice(board: UltimateBoard, square: int) -> bool:
    return board.play(square).sent_to is not None


RULES: dict[str, RuleOfThumb] = {
    "take": takes_a_board,
    "send": gives_no_board,
    "free": gives_no_free_choice,
}


def obedient_squares(board: UltimateBoard, rule: RuleOfThumb) -> tuple[int, ...]:
    return tuple(square for square in board.legal_moves if rule(board, square))
