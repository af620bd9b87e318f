"""What the ending, History's card and the review's headline say of a game is true."""

from functools import cached_property
from random import Random

import pytest
from django.utils import timezone

from games.board import explanations, wording
from games.board.explanations import EndingSummary
from games.board.variants import CLASSIC, Versus
from games.board.wording import NAMELESS
from games.core.board import Mark
from games.core.game import Game
from games.core.review import deciding_move, judge
from games.core.symmetry import SYMMETRIES
from games.history import cards
from games.players.models import PastGame
from tests.core import reference
from tests.core.reference import marks_in, wins_at, worth
from tests.support import games, soak
from tests.support.claims import LINES, Claims

ending, headline = Claims(), Claims()
PARTS = soak.count(1, 8)  # so that the cores can share the games
UNFINISHED = r"(You|X|O) went wrong on move (\d)\."


class Played:
    """A game as the reference sees it, for the player of `you`."""

    def __init__(self, squares, you, start=0):
        self.squares, self.you, self.start = squares, you, start
        self.boards = reference.positions(squares)
        self.winner = reference.winner(self.boards[-1])
        self.lost = you and self.winner == reference.other(you)
        self.before_the_losers_move = self.boards[-3]

    def __repr__(self):
        return f"{self.squares} as {self.you} from {self.start}"

    def named(self, who):
        return self.you if who.lower() == "you" else who

    @cached_property
    def deciding(self):
        """The number of the move after the last position that the loser could have saved."""
        loser = reference.other(self.winner)
        return 1 + max(n for n, cells in enumerate(self.boards) if worth(cells, loser) >= 0)

    @cached_property
    def mistakes(self):
        """The moves that changed the result, by number: who made it, and the result after it."""
        steps = enumerate(zip(self.boards, self.boards[1:], strict=False), start=1)
        return {
            number: (mark, worth(after, mark))
            for number, (before, after) in steps
            if worth(after, mark := reference.mover(before)) < worth(before, mark)
        }


@ending(r"(?:([XO]) won w|W)ith (the [a-z ]+)\.")
def _(game, told, who, line):
    mark = who or game.winner
    assert bool(who) == bool(game.lost)
    return game.winner == mark and any(
        marks_in(game.boards[-1], x) == mark * 3 for x in LINES[line]
    )


@ending(r"(?:([XO]) won w|W)ith a fork\.")
def _(game, told, who):
    before, after = (wins_at(cells, game.winner) for cells in game.boards[-4:-2])
    return who == (game.winner if game.lost else None) and not before and len(after) > 1


@ending(r"You could have completed (the [a-z ]+)\.")
def _(game, told, line):
    [drawn] = told.sketch.lines
    return (
        game.lost
        and game.deciding == len(game.squares) - 1
        and drawn in LINES[line]
        and marks_in(game.before_the_losers_move, drawn) == "." + game.you * 2
        and told.ringed in set(drawn) & wins_at(game.before_the_losers_move, game.you)
        and told.mistake == "Missed a win"
    )


@ending(r"(The [a-z ]+) needed a block\.")
def _(game, told, line):
    return (
        game.lost
        and game.deciding == len(game.squares) - 1
        and wins_at(game.before_the_losers_move, game.winner) == {told.ringed}
        and any(
            told.ringed in x
            for x in LINES[line.lower()]
            if set(marks_in(game.boards[-1], x)) == {game.winner}
        )
        and told.mistake == "Missed a block"
    )


@ending(r"Move (\d) was the losing one\.")
def _(game, told, digit):
    number = int(digit)
    return (
        game.lost
        and game.start < number == game.deciding < len(game.squares) - 1
        and (told.blamed, told.ringed) == (game.squares[number - 1], None)
        and told.mistake == f"Went wrong on move {number}"
    )


@ending(r"It was lost before this practice began\.")
def _(game, told):
    return game.lost and game.deciding <= game.start and told[1:] == EndingSummary("")[1:]


@ending(r"Nobody made a mistake after move (\d)\.")
def _(game, told, number):
    return not game.winner and max(game.mistakes, default=0) <= int(number) == game.start


@ending(r"(You|X|O) could have won\.")
def _(game, told, who):
    could = any(worth(cells, game.named(who)) == 1 for cells in game.boards[game.start :])
    let_slip = (game.you, 0) in [each for n, each in game.mistakes.items() if n > game.start]
    return (
        not game.winner
        and could
        and (who == "You") == let_slip
        and told.mistake == ("Let a win slip" if who == "You" else "")
    )


@ending(r"Nobody made a mistake\.")
def _(game, told):
    return not (game.winner or game.mistakes)


@headline(r"Nobody made a mistake\.")
def _(game):
    return not game.mistakes


@headline(r"(You|X|O) let a win slip on move (\d)\.")
def _(game, who, number):
    return game.mistakes[max(game.mistakes)] == game.mistakes[int(number)] == (game.named(who), 0)


@headline(r"(You|X|O) lost the game on move (\d)\.")
def _(game, who, number):
    loser = reference.other(game.winner)
    return max(game.mistakes.items()) == (int(number), (game.named(who), -1)) and (
        game.named(who),
        int(number),
    ) == (loser, game.deciding)


@headline(r"You won: (X|O) went wrong on move (\d)\.")
def _(game, who, number):
    return game.winner == game.you and max(game.mistakes.items()) == (int(number), (who, -1))


@headline(UNFINISHED)
def _(game, who, number):
    return max(game.mistakes.items()) == (int(number), (game.named(who), -1))


def card_of(game, side, start):
    fields = {"practice": bool(start), "start": start, "played_at": timezone.now()}
    return cards._card(None, PastGame.of(game, Versus.HARD, side, **fields), None, "")


def sample():
    rng = Random(17)
    return [games.random_game(rng).squares for _ in range(1500)]


def check_the_one_cause(game, played, told):
    """The retry means the move that the sentence and the headline do."""
    number, side = played.deciding, Mark(played.you)
    retry = CLASSIC.coach.to_retry(game, side, played.start)
    if number <= played.start:
        assert (retry, told.blamed, told.ringed) == (None, None, None)
    else:
        assert retry.squares == played.squares[: number - 1]


def check_all_that_is_said_of(finished_games):
    """Gives the patterns that were used."""
    used, rng = set(), Random(1)
    for squares in finished_games:
        game = Game(squares)
        deciding, practice_start = deciding_move(judge(game)), rng.randrange(1, len(squares))
        for side in (None, *Mark):
            words = explanations.review_headline(game, deciding, side, None)
            used |= headline.check(words, Played(squares, side))
            winner = reference.winner(reference.positions(squares)[-1])
            verdicts = {None: f"{winner} won!", winner: "You won!"}
            expected = verdicts.get(side, "You lost") if winner else "A draw"
            assert wording.verdict(game.board.outcome.winner, side) == expected
            for start in (0, practice_start):
                played = Played(squares, side, start)
                told = explanations.summarise_ending(game, side, start, NAMELESS)
                used |= ending.check(told.cause, played, told)
                if played.lost:
                    check_the_one_cause(game, played, told)
                if side:
                    card = card_of(game, side, start)
                    result = {side: "Won", None: "Draw"}.get(played.winner, "Lost")
                    assert (card.result, card.cause) == (result, told.mistake)
    return used


def test_every_sentence_about_a_finished_game_turns_up_in_a_sample_and_is_true(site):
    unused = {*ending.checks, *headline.checks} - check_all_that_is_said_of(sample())
    assert [each.pattern for each in unused] == [UNFINISHED]


def one_of_each_shape(all_games):
    """Turning and mirroring make eight games of each. This takes one of the eight at random."""
    rng, tables = (
        Random(3),
        [dict(zip(range(1, 10), map(int, each), strict=True)) for each in SYMMETRIES],
    )
    for squares in all_games:
        if squares[0] in (1, 2, 5):
            forms = [tuple(table[square] for square in squares) for table in tables]
            if squares == min(forms):
                yield rng.choice(forms)


@pytest.mark.slow
@pytest.mark.soak
@pytest.mark.parametrize("part", range(PARTS))
def test_they_are_true_of_all_255168_games(site, part):
    chosen = list(reference.all_games())
    if not soak.SOAKING:
        chosen = list(one_of_each_shape(chosen))
    assert len(set(chosen)) == soak.count(255_168 // 8, 255_168)
    assert check_all_that_is_said_of(chosen[part::PARTS])


def test_the_headline_of_an_unfinished_game_is_true(site):
    rng, used = Random(2), set()
    for number in range(600):
        game = games.random_game(rng, 2 + number % 7)
        for side in (None, *Mark):
            words = explanations.review_headline(game, deciding_move(judge(game)), side, None)
            used |= headline.check(words, Played(game.squares, side))
    assert used == set(headline.checks)
