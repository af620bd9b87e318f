"""What a review says and draws about each move is true, in every position."""

from typing import NamedTuple

from django.utils import translation

from games.board import drawing, explanations
from games.core.game import Move
from games.core.review import judge_move
from tests.core import reference
from tests.core.reference import marks_in, score, wins_at, worth
from tests.support.claims import Claims, square_named

claim = Claims()
WHERE = "((?:at|in) the [a-z]+(?: left| right| centre)?|on a starred square)"


class Step(NamedTuple):
    before: str
    after: str
    square: int
    me: str
    they: str
    stars: tuple
    sketch: object

    def meant(self, where):
        named = self.stars if where == "on a starred square" else [square_named(where)]
        assert named
        return named

    @property
    def best(self):
        return max(score(self.before, each) for each in reference.empty(self.before))


def ends_in_a_fork(cells, sketch, mark):
    """The numbered moves can be played, and leave `mark` a win that cannot be stopped."""
    after = reference.play(cells, *(move.square for move in sketch.moves))
    return (
        len(wins_at(after, mark)) > 1
        and not wins_at(after, reference.other(mark))
        and {marks_in(after, line) for line in sketch.lines} == {"." + mark * 2}
    )


@claim(r"Three in a row\.")
def _(step):
    return reference.winner(step.after) == step.me


@claim(r"A fork! (.) has two ways to win, and (.) can block only one\.")
def _(step, me, they):
    return (me, they) == (step.me, step.they) and ends_in_a_fork(step.after, step.sketch, me)


@claim(r"A block, but too late: (.) can still force a win\.")
def _(step, they):
    return step.square in wins_at(step.before, they) and worth(step.before, they) == 1


@claim(r"A block: (.) could have won there\.")
def _(step, they):
    return they == step.they and step.square in wins_at(step.before, they)


@claim(r"This is the fastest way to force a win\.")
def _(step):
    return score(step.before, step.square) == step.best > 0


@claim(r"No move saves (.) any more, if (.) plays well\.")
def _(step, me, they):
    return (me, they) == (step.me, step.they) and step.best < 0


@claim(r"A safe move\. If both play well, it is a draw\.")
def _(step):
    return worth(step.after, step.me) == 0 == step.best


@claim(r"The board is full\.")
def _(step):
    return "." not in step.after


@claim(r"This still wins, but later\.")
def _(step):
    return 0 < score(step.before, step.square) < step.best


@claim(r"Now (.) can escape with a draw\.")
def _(step, they):
    return (worth(step.before, they), worth(step.after, they)) == (-1, 0)


@claim(rf"Now (.) can win {WHERE}\.")
def _(step, they, where):
    return they == step.they and square_named(where) in wins_at(step.after, they)


@claim(rf"Now (.) can fork {WHERE}: two ways to win\.")
def _(step, they, where):
    drawn = [move.square for move in step.sketch.moves]
    is_drawn = drawn == [square_named(where)] or not drawn  # a missed win is drawn instead
    forked = reference.play(step.after, square_named(where))
    return is_drawn and len(wins_at(forked, they)) > 1 and worth(forked, they) == 1


@claim(r"Now (.) can force a win, as the numbers show\.")
def _(step, they):
    return worth(step.after, they) == 1 and ends_in_a_fork(step.after, step.sketch, they)


@claim(rf"Playing {WHERE} would have won at once\.")
def _(step, where):
    return set(step.meant(where)) <= wins_at(step.before, step.me)


@claim(rf"Playing {WHERE} was the fastest way to force a win\.")
def _(step, where):
    return all(score(step.before, each) == step.best > 0 for each in step.meant(where))


@claim(rf"Playing {WHERE} would have held the draw\.")
def _(step, where):
    return all(score(step.before, each) == 0 for each in step.meant(where))


@claim(rf"Playing {WHERE} would only have put off the loss\.")
def _(step, where):
    played = score(step.before, step.square)
    return all(played < score(step.before, each) < 0 for each in step.meant(where))


def judgements():
    for board in reference.all_positions():
        for square in board.legal_moves:
            yield board, judge_move(board, Move(1, board.turn, square))


def test_every_explanation_is_true(site):
    used = set()
    for board, judgement in judgements():
        before, (_, me, square) = reference.text(board), judgement.move
        sketch, after = drawing.sketch_move(board, judgement), reference.play(before, square)
        step = Step(before, after, square, me, reference.other(me), judgement.better, sketch)
        used |= claim.check(explanations.explain_move(judgement), step)
    assert used == set(claim.checks)


def test_every_explanation_is_whole_in_german(site):
    with translation.override("de"):
        for words in {explanations.explain_move(judgement) for _, judgement in judgements()}:
            assert words.endswith(".")
            assert not any(broken in words for broken in ("%", "  ", "()"))


def test_every_reason_can_be_drawn_and_moves_to_come_lie_on_empty_squares():
    for board, judgement in judgements():
        if sketch := drawing.sketch_move(board, judgement):
            free = set(board.legal_moves) - {judgement.move.square}
            assert sketch.lines
            assert {move.square for move in sketch.moves} <= free
        else:
            assert judgement.verdict != "losing"
