"""The three rules in words, and what an answer made of each. The core has them as functions."""

from collections.abc import Callable
from typing import NamedTuple

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from games.board import wording
from games.board.variants.ultimate import UltimateThumbnail
from games.core.ultimate import notation
from games.core.ultimate.board import UltimateBoard


class Consequence(NamedTuple):
    words: str
    reply: tuple[int, ...] = ()  # to draw, as (1)


class Rule(NamedTuple):
    title: object
    gist: object
    task: object
    words: object
    moves: str  # of the example, whose last move is picked out
    explain: Callable[[UltimateBoard, int], Consequence]

    @property
    def example(self) -> UltimateThumbnail:
        game = notation.parse(self.moves)
        return UltimateThumbnail(game.board, game.squares[-1], framed=True)


def _on_taking(board: UltimateBoard, square: int) -> Consequence:
    if square in board.board_winners:
        sentence = _("Three in a row: you win the %(board)s.")
        return Consequence(sentence % {"board": wording.BOARDS[square // 10]})
    return Consequence(_("That wins no board. ★ would have won one."))


def _on_sending(board: UltimateBoard, square: int) -> Consequence:
    after = board.play(square)
    reply = tuple(after.board_winners[:1])
    if reply and after.sent_to:
        sentence = _("That sends %(other)s to the %(board)s, and %(other)s wins it (1).")
    elif reply:
        sentence = _("That gives %(other)s a free choice, and %(other)s wins the %(board)s (1).")
    elif after.sent_to:
        sentence = _("%(other)s must play in the %(board)s, and cannot win it at once.")
    else:
        sentence = _("%(other)s has a free choice, but can win no board at once.")
    meant = reply[0] // 10 if reply else square % 10
    words = " ".join([sentence, _("★ would have given no board away.")]) if reply else sentence
    return Consequence(words % {"other": after.turn, "board": wording.BOARDS[meant]}, reply)


def _on_freeing(board: UltimateBoard, square: int) -> Consequence:
    after = board.play(square)
    if after.sent_to:
        sentence = _("The %(board)s is open, so %(other)s must play there.")
    else:
        sentence = _("The %(board)s is closed, so %(other)s may choose. ★ sends to an open one.")
    return Consequence(sentence % {"other": after.turn, "board": wording.BOARDS[square % 10]})


RULES = {
    "take": Rule(
        gettext_lazy("Take a board"),
        gettext_lazy("Three in a row wins it."),
        gettext_lazy("You are %(mark)s. Win a small board."),
        gettext_lazy(
            "Look for two of your marks in a line, in the board that you are sent to. The third "
            "wins that board, as X has just won the centre. With a free choice, look in every one."
        ),
        "5115522553",
        _on_taking,
    ),
    "send": Rule(
        gettext_lazy("Mind where you send them"),
        gettext_lazy("Not to a board that they can win."),
        gettext_lazy("You are %(mark)s. Leave %(other)s no board to win."),
        gettext_lazy(
            "Here X has sent O to a board that O can win. So look first where your square sends "
            "them. If that board is closed they may choose, so then look in every open one."
        ),
        "5331133223",
        _on_sending,
    ),
    "free": Rule(
        gettext_lazy("Give no free choice"),
        gettext_lazy("A closed board sets them free."),
        gettext_lazy("You are %(mark)s. Give %(other)s no free choice."),
        gettext_lazy(
            "Here O has sent X to a board that is closed, so X may play in any open one. "
            "A won or full board is closed. Take a square that sends them to an open one."
        ),
        "511552255335",
        _on_freeing,
    ),
}
