"""Whatever a player does, in however many tabs, the session holds the game they expect."""

import pytest
from django.db import transaction
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import (
    RuleBasedStateMachine,
    invariant,
    precondition,
    rule,
    run_state_machine_as_test,
)

from tests.core import reference
from tests.support import soak, store


def cells(moves):
    board = "." * 9
    for square in moves:
        assert int(square) in reference.empty(board)
        assert not reference.winner(board)
        board = reference.place(board, int(square), reference.mover(board))
    return board


def is_over(moves):
    return len(moves) == 9 or bool(reference.winner(cells(moves)))


class Player(RuleBasedStateMachine):
    def __init__(self, visitor):
        super().__init__()
        self.visitor = visitor
        self.page = visitor.open().choose(mode="local")
        self.setup = {"mode": "local", "difficulty": "medium", "side": "X"}
        self.moves = ""
        self.start = 0
        self.old_pages = []

    @property
    def marks(self):
        return "XO" if self.setup["mode"] == "local" else self.setup["side"]

    @property
    def own_moves(self):
        return [i for i in range(self.start, len(self.moves)) if "XO"[i % 2] in self.marks]

    def replaced(self, page, moves, setup=None):
        """A running game is on offer, and Continue would bring it back."""
        if self.own_moves and not is_over(self.moves):
            with transaction.atomic():
                assert page.press("Continue").board == cells(self.moves)
                transaction.set_rollback(True)
        self.start, self.setup = len(moves), setup or self.setup
        self.accepted(page, moves)

    def accepted(self, page, moves):
        """The session now holds `moves`, and the computer's reply if one was due."""
        self.old_pages.append(self.page)
        self.page, self.moves = page, store.moves(self.visitor)
        reply_due = not is_over(moves) and reference.mover(cells(moves)) not in self.marks
        assert page.notice == ""
        assert self.moves.startswith(moves)
        assert len(self.moves) == len(moves) + reply_due

    def refused(self, page):
        assert page.notice
        assert page.board == cells(self.moves)

    @rule(squares=st.text("123456789", min_size=1, max_size=4))
    def move(self, squares):
        for square in squares:
            page = self.page.play(square)
            if square in self.moves or is_over(self.moves):
                self.refused(page)
            else:
                self.accepted(page, self.moves + square)

    @rule()
    def undo(self):
        own = self.own_moves
        page = self.page.press("Undo")
        if own:
            self.accepted(page, self.moves[: own[-1]])
        else:
            self.refused(page)

    @rule(step=st.integers(0, 9), branch=st.booleans())
    def jump(self, step, branch):
        past, moves = self.visitor.open(f"/?step={step}"), self.moves[:step]
        assert past.board == cells(moves)
        if branch and moves != self.moves:
            self.replaced(past.press("Play from here"), moves)

    @rule()
    def new_game(self):
        self.replaced(self.page.press("New game"), "")

    @rule(
        mode=st.sampled_from(["computer", "local"]),
        difficulty=st.sampled_from(["easy", "medium", "hard"]),
        side=st.sampled_from("XO"),
    )
    def change_settings(self, **setup):
        page = self.page.choose(**setup)
        if setup != self.setup:
            self.replaced(page, "", setup)

    @precondition(lambda self: self.old_pages)
    @rule(age=st.integers(0, 5), button=st.sampled_from(["Undo", "#square-1", "#square-6"]))
    def post_from_a_stale_page(self, age, button):
        page = self.old_pages[-1 - age % len(self.old_pages)]
        self.refused(page.press(button, htmx=age % 2 == 0))

    @invariant()
    def the_session_holds_the_expected_game(self):
        setup = store.session(self.visitor)["classic"]["setup"]
        assert (store.moves(self.visitor), setup) == (self.moves, self.setup)
        assert self.page.board == cells(self.moves)


@pytest.mark.soak
def test_no_sequence_of_actions_breaks_the_session(arrive):
    run_state_machine_as_test(
        lambda: Player(arrive()),
        settings=settings(max_examples=soak.count(5, 100), stateful_step_count=20),
    )
