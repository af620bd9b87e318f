"""The trend, the weakness and the ladder, against the ledger."""

import re
from random import Random

import pytest

from games.board.variants import CLASSIC, ULTIMATE
from games.core import notation
from games.core.board import Mark
from tests.core import reference
from tests.history import ledger
from tests.review.test_reasons import REASONS
from tests.support import games, progress, soak, store
from tests.support.friends import Friends
from tests.support.ultimate import examples, study
from tests.support.ultimate import reference as large_reference

STORED_AS = {
    "free": "GAVE_FREE_CHOICE",
    "sent": "SENT_TO_WINNABLE_BOARD",
    "passed": "PASSED_OVER_BOARD",
    "missed": "MISSED_WIN",
    "turned": "TURNED_WIN_INTO_LOSS",
    "allowed": "ALLOWED_WIN",
    "left": "LEFT_TWO_IN_A_ROW",
    "their two": "ALLOWED_TWO_IN_A_ROW",
    "our two": "MISSED_TWO_IN_A_ROW",
    "expected": "EXPECTED_LOSS_OF_BOARD",
    "none": "",
}
TREND = re.compile(
    r"(\d+)% (?:accuracy|right when it mattered) in (?:your last )?(\d+) games?, (.+)"
)


def shown_trend(page):
    if not page.has("#trend"):
        return None
    percent, count, comparison = TREND.fullmatch(page.text("#trend")).groups()
    dots = page.html.select_one(".dots")["d"].count("M") if page.has(".dots") else 1
    assert page.texts("figcaption") == [f"{dots} games without hints or Undo"] * (dots > 1)
    return int(percent), int(count), comparison, dots


def assert_agrees(visitor, book, variant):
    page, opponent = visitor.open(f"/history/?variant={variant}"), ledger.usual_opponent(book)
    assert shown_trend(page) == ledger.trend(book, opponent)
    assert page.text("#progress h2").lower() == variant + (f" vs {opponent}" if opponent else "")
    beaten = {
        li["data-level"]: li["data-beaten"] == "true" for li in page.html.select("[data-level]")
    }
    offered = next((button["value"] for button in page.html.select("#ladder button")), None)
    assert (beaten, offered) == ledger.ladder(book, variant)
    if variant == "ultimate":
        said = {(page.text("#advice p"), link["href"]) for link in page.html.select("#practise")}
        assert said <= ledger.advice(book)
        assert bool(said) == bool(ledger.advice(book))
    for level in ("easy", "hard"):
        page = visitor.open(f"/history/?variant={variant}&opponent={level}")
        assert shown_trend(page) == ledger.trend(book, level)


def made_up(rng, variant):
    """Games of every sort, mostly against one or two levels."""
    levels = [*rng.sample(variant.levels, 2) * 4, *variant.levels, None]
    for at in range(1, rng.choice([2, 9, 25, 60, 170])):
        game, level = (
            games.random_game(rng, rng.choice([81] * 9 + [4]), variant),
            rng.choice(levels),
        )
        side, flags = rng.choice(list(Mark)) if level else Mark.X, rng.choices([0, 1], [9, 1], k=2)
        played = games.Played(game, level, side, bool(flags[0]), at, assisted=bool(flags[1]))
        outcome = game.board.outcome
        result = outcome and {side: "won", None: "drawn"}.get(outcome.winner, "lost")
        counts = bool(outcome and level and not any(flags))
        yield played, {"opponent": level, "side": side, "result": result, "counts": counts}


def classic_figures(played):
    cells, figures = "." * 9, []
    for square in played.game.squares:
        if reference.mover(cells) == played.side and reference.kind(cells):
            figures.append(100 * (square in reference.right(cells)))
        cells = reference.place(cells, square, reference.mover(cells))
    return figures


@pytest.mark.soak
@pytest.mark.parametrize("seed", range(soak.count(8, 400)))
def test_what_is_said_of_a_seeded_history_of_both_games(visitor, seed):
    rng, rows, small, large = Random(seed), [], [], []
    for played, entry in made_up(rng, CLASSIC):
        rows.append(played.as_row())
        small.append(entry | {"figures": classic_figures(played)})
    slope = rng.choice([-1.5, 0, 1.5])
    for played, entry in made_up(rng, ULTIMATE):
        percent = round(min(100, max(0, rng.gauss(50 + slope * (played.played_at % 60 - 30), 15))))
        figures = [percent] if rng.random() < 0.9 else []
        reasons = rng.choices(list(STORED_AS), k=rng.randrange(4))
        faults = {str(number): STORED_AS[reason] for number, reason in enumerate(reasons, start=1)}
        rows.append(progress.rated_row(played, percent if figures else None, faults))
        large.append(entry | {"figures": figures, "reasons": reasons})
    store.add(games.give(visitor, []), rows)
    assert_agrees(visitor, small, "classic")
    assert_agrees(visitor, large, "ultimate")


def entry_from_the_review(arrive, moves, side):
    """As a stranger reads it."""
    reader, reasons = arrive(), []
    page = study.reviewed(reader, moves)
    for number, move in study.entries(page).items():
        if "OX"[number % 2] == side and move["data-grade"] in ("mistake", "blunder"):
            said = study.reviewed(reader, moves, f"step={number}").message
            why = said.split("%", 1)[1].strip()
            reasons.append(next(name for name in REASONS if re.fullmatch(REASONS[name], why)))
    figures = [int(td["data-accuracy"]) for td in page.html.select(f"[data-side={side}]")]
    return {"figures": figures, "reasons": reasons}


@pytest.mark.slow
@pytest.mark.soak
@pytest.mark.parametrize("seed", range(soak.count(1, 12)))
def test_what_is_said_of_games_that_were_played_and_reviewed(arrive, visitor, seed):
    rng, book = Random(seed), []
    for number in range(soak.count(4, 16)):
        level, side = rng.choice(["easy", "easy", "medium"]), rng.choice("XO")
        page = visitor.open("/ultimate/").press("New game", difficulty=level, side=side)
        if number % 4 == 1:
            page = page.play(page.playable[:1]).press("Undo")
        url, form = page.form_of("#square-11")
        while page.playable:
            data = form | {"square": rng.choice(page.playable), "revision": page.revision}
            page = visitor.request("POST", url, htmx=True, data=data)
        study.findings(page)
        moves = store.moves(visitor, "ultimate")
        result = {side: "won", None: "drawn"}.get(large_reference.winner(moves), "lost")
        entry = {"opponent": level, "side": side, "result": result, "counts": number % 4 != 1}
        book.append(entry | entry_from_the_review(arrive, moves, side))
    assert ledger.advice(book)
    assert_agrees(visitor, book, "ultimate")


def test_the_advice_is_about_the_game_chosen_or_else_the_one_last_played(visitor):
    games.give(visitor, [games.Played(notation.parse("15243"), "easy", Mark.O)] * 7)
    progress.give_a_rising_trend(visitor, 2)
    free_choice = "Gave a free choice: 2 of your last 6 mistakes."
    assert [
        visitor.open(f"/history/?{query}").text("#advice p")
        for query in ("", "variant=ultimate", "variant=classic", "opponent=easy")
    ] == [free_choice, free_choice, *["You missed 7 of 7 blocks."] * 2]
    assert "block" not in visitor.open("/history/?variant=ultimate").text().lower()


def test_the_ladder_starts_the_next_level_and_classic_hard_on_the_side_that_is_missing(visitor):
    def settings(query=""):
        page = visitor.open(f"/history/?{query}").press("#ladder button")
        return page.response.url.path, *page.texts("option[selected]")

    visitor.open().choose(mode="local")
    assert settings("variant=ultimate") == ("/ultimate/", "vs Computer", "1 · Easy", "X")
    won, drawn = notation.parse("14253"), notation.parse("123546879")
    games.give(visitor, [games.Played(won, "medium", Mark.X), games.Played(drawn, "hard", Mark.X)])
    assert visitor.open("/history/").text("#ladder .note").startswith("A draw as O too")
    assert settings() == ("/", "vs Computer", "Hard", "O")
    page = games.give(visitor, [games.Played(drawn, "hard", Mark.O)]).open("/history/")
    assert page.has("[data-level=hard][data-beaten=true]")
    assert not page.has("#ladder :is(button, .note)")


def test_a_level_that_the_game_does_not_have_heads_no_trend(visitor):
    assert (
        visitor.open("/history/?variant=classic&opponent=tough").text("#progress h2") == "Classic"
    )


def test_a_game_from_the_ladder_counts_even_if_hints_were_on(visitor):
    visitor.open().press("Hints")
    visitor.open("/history/").press("#ladder button").play(5)
    play = store.session(visitor)["classic"]
    assert (play["hints"], play["assisted"]) == (False, False)


@pytest.mark.slow
def test_each_friend_has_a_trend_of_their_own(arrive):
    own = arrive()
    for name, moves in [("Ada", examples.LOST_BY_SMALL_STEPS), ("Ben", examples.WIN_THROWN_AWAY)]:
        room = Friends(arrive, variant="ultimate", side="O", nickname=name)
        room.people["o"] = own
        room.o.press("Join")
        study.findings(room.play(re.findall("..", moves)).o)
    latest = own.open("/history/")
    first = latest.follow("#by-opponent a")
    assert [
        (page.text("#progress h2"), page.text("#trend strong")) for page in (first, latest)
    ] == [
        ("Ultimate vs Ada", f"{study.accuracies(arrive(), examples.LOST_BY_SMALL_STEPS)['X']}%"),
        ("Ultimate vs Ben", f"{study.accuracies(arrive(), examples.WIN_THROWN_AWAY)['X']}%"),
    ]
