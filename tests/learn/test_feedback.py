"""What a lesson says and draws is true, for every answer to every position in every turning."""

from typing import NamedTuple

import pytest
from django.utils import translation

from games.core import notation
from games.core.board import Mark
from games.core.kinds import Kind
from games.core.symmetry import SYMMETRIES, turned
from games.learn import classic
from games.learn.classic import RULES, lesson_of
from tests.board.test_coach import ends_in_a_fork
from tests.core import reference
from tests.core.reference import forks_at, marks_in, play, wins_at, worth
from tests.core.test_rules_of_thumb import obeying
from tests.support.claims import LINES, Claims

claim = Claims()


class Answer(NamedTuple):
    before: str
    after: str
    square: int
    me: str
    sketch: object
    stars: tuple

    @property
    def is_right(self):
        return self.square in reference.right(self.before)

    @property
    def then(self):
        """The position after the move that is drawn with a 1."""
        [move] = self.sketch.moves
        assert (move.number, move.mark) == (1, reference.other(self.me))
        return play(self.after, move.square)

    def names_a_threat(self, cells, line, mark):
        drawn = self.sketch.lines[0]
        return drawn in LINES[line] and marks_in(cells, drawn) == "." + mark * 2


@claim(r"Three in a row\.")
def _(a):
    return reference.winner(a.after) == a.me


@claim(r"(.) was about to complete (the [a-z ]+)\.")
def _(a, they, line):
    return a.is_right and a.names_a_threat(a.before, line, they) and not wins_at(a.after, they)


@claim(r"Two ways to win, and . can block only one\.")
def _(a):
    return a.is_right and not a.sketch.moves and ends_in_a_fork(a.after, a.sketch, a.me)


@claim(r"You can force a fork, as the numbers show\.")
def _(a):
    return worth(a.after, a.me) == 1 and a.sketch.moves and ends_in_a_fork(a.after, a.sketch, a.me)


@claim(r"This early, the centre is safe\.")
def _(a):
    return a.is_right and a.square == 5 and a.before.count(".") >= 7


@claim(r"The centre is taken, so a corner is safe\.")
def _(a):
    return a.is_right and a.before[4] != "." and {1, 3, 7, 9} <= reference.right(a.before)


@claim(r"(.) must block \(1\), and gets no fork there\.")
def _(a, they):
    must = wins_at(a.after, a.me) == {a.sketch.moves[0].square} and not wins_at(a.after, they)
    return a.is_right and must and len(wins_at(a.then, they)) < 2


@claim(r"Now no square gives (.) a fork\.")
def _(a, they):
    return a.is_right and forks_at(a.before, they) and not forks_at(a.after, they)


@claim(r"That is safe too: (.) cannot force a win\.")
def _(a, they):
    return a.is_right and they != a.me and worth(a.after, they) < 1


@claim(r"You could have completed (the [a-z ]+) at once\.")
def _(a, line):
    return not a.is_right and a.names_a_threat(a.before, line, a.me)


@claim(r"(.) answers \(1\) and gets away with a draw\.")
def _(a, they):
    return (worth(a.before, they), worth(a.then, they)) == (-1, 0)


@claim(r"(.) completes (the [a-z ]+) \(1\) and wins\.")
def _(a, they, line):
    return a.names_a_threat(a.after, line, they) and marks_in(a.then, a.sketch.lines[0]) == they * 3


@claim(r"(.) answers \(1\) and has two ways to win\.")
def _(a, they):
    return len(a.sketch.moves) == 1 and ends_in_a_fork(a.after, a.sketch, they)


@claim(r"(.) can force a fork, as the numbers show\.")
def _(a, they):
    return worth(a.after, they) == 1 and ends_in_a_fork(a.after, a.sketch, they)


@claim(r"A starred square (would have won|was safe)\.")
def _(a, result):
    on_stars = {worth(play(a.before, star), a.me) for star in a.stars}
    return not a.is_right and on_stars == {int(result == "would have won")}


def answers():
    listed = (moves for kind in Kind for moves in lesson_of(kind).positions.values())
    games = (turned(notation.parse(moves), s) for moves in listed for s in SYMMETRIES)
    return [(board, square) for board in {g.board for g in games} for square in board.legal_moves]


def test_every_answer_to_every_position_is_told_the_truth(site):
    used = set()
    for board, square in answers():
        cells, (words, *drawn) = reference.text(board), classic.explain_answer(board, square)
        answer = Answer(cells, play(cells, square), square, reference.mover(cells), *drawn)
        used |= claim.check(words, answer)
        assert ("A starred square" in words) != answer.is_right
    assert used == set(claim.checks)


def test_every_answer_is_explained_in_german(site):
    with translation.override("de"):
        for words in {classic.explain_answer(*each)[0] for each in answers()}:
            assert words.endswith(".")
            assert not any(broken in words for broken in ("%", "  ", "()"))


def test_taking_the_square_of_their_fork_is_praised_for_that(site):
    words, sketch, _ = classic.explain_answer(notation.parse("26489").board, 1)
    assert (words, sketch.moves) == ("Now no square gives X a fork.", ())


@pytest.mark.parametrize("kind", Kind)
def test_a_rules_example_obeys_it_and_is_drawn_in_your_colour(kind):
    rule = RULES[kind]
    cells = reference.text(rule.board)
    assert int(rule.then[0]) in obeying(kind, cells) & reference.right(cells)
    shown = play(cells, *map(int, rule.then))
    assert all(len(set(marks_in(shown, line))) <= 2 for line in rule.lines)
    assert [rule.example(side).sketch.moves[0].mark for side in Mark] == list(Mark)
