"""The nine squares of a board that can be played or stepped through."""

from typing import NamedTuple

from games.board import pictures
from games.board.cached_parts import Square, drawn_by
from games.core.board import Board
from games.core.solver import move_value


@drawn_by("board/cached_parts.html#grid")
class Grid(NamedTuple):
    board: Board
    last: int | None
    submits: bool
    playable: bool
    computer_replies: bool
    passes_turn: bool
    hints: bool
    starred: tuple[int, ...]
    doubtful: tuple[int, ...]
    ringed: int | None

    @property
    def squares(self) -> list[Square]:
        board, winning = self.board, pictures.winning_squares(self.board)
        playable = board.legal_moves if self.playable else ()
        goes_on = [number for number in playable if not board.play(number).outcome]
        return [
            Square(
                number,
                mark,
                preview=board.turn if number in playable else None,
                submits=self.submits,
                gets_reply=self.computer_replies and number in goes_on,
                passes_turn=self.passes_turn and number in goes_on,
                doubtful=number in self.doubtful,
                ringed=number == self.ringed,
                is_last=number == self.last,
                wins=number in winning,
                starred=number in self.starred,
                value=move_value(board, number) if self.hints and number in playable else None,
            )
            for number, mark in enumerate(board.cells, start=1)
        ]

    @property
    def rows(self) -> list[list[Square]]:
        squares = self.squares
        return [squares[:3], squares[3:6], squares[6:]]
