import csv
from collections import Counter
from datetime import UTC, datetime, timedelta
from random import Random

import pytest

from games.board.classic import CLASSIC
from games.core import notation
from games.core.board import Mark
from tests.support import games, soak, store


def score(page):
    return [int(count) for count in page.texts("#score dd")]


def test_replaced_games_are_kept_newest_first(two_players, visitor):
    page = two_players.play(14253).press("New game").play(15).follow("#step-1")
    page.press("Play from here").play(2).choose(mode="computer", difficulty="easy")
    history = visitor.open("/history/")
    assert history.cards() == [
        "Unfinished vs Player just now Practice, not scored",
        "Unfinished vs Player just now",
        "X won vs Player just now",
    ]
    links = [link["href"].partition("?")[0] for link in history.html.select(".games a")]
    assert links == ["/review/12/", "/review/15/", "/review/14253/"]


def test_a_game_without_a_move_of_yours_is_not_kept(visitor):
    visitor.open().press("New game").choose(side="O").press("New game")
    assert not visitor.open("/history/").has(".games")


@pytest.mark.parametrize(
    ("language", "seconds", "age"),
    [
        ("en", 200, "3 minutes ago"),
        ("en", 100 * 60, "1 hour ago"),
        ("de", 3 * 86400, "vor 3 Tagen"),
        ("de", -30, "gerade eben"),
    ],
)
def test_times_are_relative_to_the_last_move(arrive, language, seconds, age):
    visitor = arrive(language=language)
    page = visitor.open().play(5)
    store.change_play(
        visitor, played_at=(datetime.now(UTC) - timedelta(seconds=seconds)).isoformat()
    )
    page.press("#new")
    assert age in visitor.open("/history/").text(".games")


def test_finishing_undoing_and_finishing_again_counts_one_game(two_players):
    page = two_players.press("Hints").play(14253)
    assert score(page) == [1, 0, 0]
    page = page.press("Undo")
    assert score(page) == [0, 0, 0]
    page = page.play(96)
    assert score(page) == [0, 0, 1]
    assert score(page.press("New game").press("New game")) == [0, 0, 1]


def test_practice_games_count_nothing(two_players):
    page = two_players.play(14253).follow("#step-4").press("Play from here").play(3)
    assert score(page) == [1, 0, 0]
    assert score(page.press("New game").play(123546879)) == [1, 1, 0]


def test_clear_history_asks_once_and_keeps_the_settings(two_players, visitor):
    two_players.play(14253).press("New game").play(5)
    question = visitor.open("/history/clear/")
    assert visitor.open("/history/").has(".games")
    assert not question.press("Clear history").has(".games, .gallery")
    page = visitor.open()
    assert (page.board, score(page)) == (".........", [0, 0, 0])
    assert page.text("option[selected]") == "vs Player"


@pytest.mark.soak
def test_after_many_games_all_are_kept_and_the_score_is_right(visitor):
    rng, results = Random(5), Counter()
    url, form = visitor.open().form_of("#new")

    def post(**data):
        return visitor.request("POST", url, htmx=True, data=form | data)

    for _ in range(soak.count(110, 500)):
        level, side = rng.choice(["easy", "medium", "hard", "local"]), rng.choice("XO")
        setup = {"mode": "local"} if level == "local" else {"mode": "computer", "difficulty": level}
        post(do="new")
        page = post(do="setup", side=side, **setup)
        while page.playable:
            page = post(do="move", square=rng.choice(page.playable), revision=page.revision)
        own = "X" if level == "local" else side
        results[level, 1 if "draw" in page.status else 0 if page.status[-1] == own else 2] += 1

    history = visitor.open("/history/")
    assert len(history.texts(".games .card")) == 20
    assert len(visitor.open("/history/games.csv").response.text.splitlines()) == 1 + results.total()
    assert [int(count) for count in history.texts(".scores dd")] == [
        results[level, column]
        for level in ["easy", "medium", "hard", "local"]
        for column in range(3)
    ]


def test_a_practice_game_is_kept_only_once_you_have_moved_in_it(visitor):
    visitor.open("/review/1593748/").press("#retry").press("New game")
    assert not visitor.open("/history/").has(".games")


def test_abandoned_games_do_not_push_out_a_finished_one(two_players, visitor):
    page = two_players.play(14253)
    url, form = page.form_of("#new")
    for _ in range(120):
        reply = visitor.request("POST", url, htmx=True, data=form)
        page.press("#square-5", htmx=True, revision=reply.revision)
    assert visitor.open("/history/?page=6").texts(".games strong") == ["Unfinished"] * 19 + [
        "X won"
    ]


def test_as_o_clearing_says_so_and_leaves_nothing_to_clear(visitor):
    page = visitor.open().choose(side="O")
    page.play(page.playable[0])
    page = visitor.open("/history/clear/").press("Clear history")
    assert page.notice == "Your history is cleared."
    assert not page.has(".gallery, .games, .asks, .scores")


def test_the_game_just_finished_is_listed_with_its_mistake(visitor):
    visitor.open().choose(difficulty="hard").play(124)
    page = visitor.open("/history/")
    assert page.cards(".lost .card") == ["Lost Missed a block Hard just now"]
    assert (page.texts(".scores h2"), len(page.html.select(".gallery .new"))) == (
        ["vs Computer (Hard)"],
        6,
    )


def test_filters_pages_and_the_csv_agree(visitor):
    past = games.random_past(Random(3), 100)
    games.give(visitor, past)
    wanted = [each for each in past if each.opponent == "easy" and each.game.board.outcome]
    won = [
        notation.write(each.game) for each in wanted if each.game.board.outcome.winner is each.side
    ]

    def listed(page):
        found = [link["href"].split("/")[2] for link in page.html.select(".games .card")]
        return found + (listed(page.follow("#more")) if page.has("#more") else [])

    filtered = visitor.open("/history/").follow("[href*=won]").follow("[href*=easy]")
    assert listed(filtered) == won
    everything = listed(visitor.open("/history/?result=x&opponent=%00&page=99&lang=xx"))
    assert everything == [notation.write(each.game) for each in past]
    rows = list(csv.DictReader(filtered.follow("[download]").response.text.splitlines()))
    assert [row["moves"] for row in rows] == won
    first = next(each for each in wanted if notation.write(each.game) == won[0])
    assert datetime.fromisoformat(rows[0].pop("played_at")).timestamp() == first.played_at
    assert rows[0] == {
        "moves": won[0],
        "opponent": "easy",
        "side": first.side,
        "result": "won",
        "practice": str(first.practice).lower(),
        "resigned": "false",
    }


def test_back_from_a_review_leads_to_the_same_place_in_the_list(visitor):
    games.give(visitor, games.random_past(Random(3), 100))
    for address, card in [
        ("?page=4", "#game-71"),
        ("?result=won&page=2", "#game-21"),
        ("", "#game-2"),
    ]:
        history = visitor.open(f"/history/{address}")
        back = history.follow(f"{card} a").follow("#step-1").follow("#back")
        assert back.response.url.fragment == card[1:]
        assert back.html.select_one(f"{card} a") == history.html.select_one(f"{card} a")
        assert back.has("#game-1")


@pytest.mark.parametrize(
    ("query", "count"), [("pages=3", 60), ("pages=99", 100), ("page=0", 20), ("pages=x", 20)]
)
def test_the_list_loads_as_far_as_its_address_says(visitor, query, count):
    games.give(visitor, games.random_past(Random(3), 100))
    assert len(visitor.open(f"/history/?{query}").texts(".games .card")) == count


@pytest.mark.parametrize(("language", "separator"), [("en", ","), ("de", ";")])
def test_the_csv_link_suits_the_languages_spreadsheets(arrive, language, separator):
    visitor = games.give(arrive(language=language), games.random_past(Random(3), 10))
    plain = visitor.open("/history/games.csv").response.text
    assert plain.startswith("played_at,moves,")
    linked = visitor.open("/history/").follow("[download]").response.text
    assert linked == plain.replace(",", separator)


def test_nobody_won_or_lost_a_game_between_two_players(two_players, visitor):
    two_players.play(142596).press("New game").play(14253).press("New game").play(123546879)
    found = {
        result: visitor.open(f"/history/?result={result}").texts(".games strong")
        for result in ("won", "drawn", "lost")
    }
    assert found == {"won": [], "drawn": ["Draw"], "lost": []}
    assert visitor.open("/history/").texts("#score div") == ["X won 1", "Drawn 1", "O won 1"]


def test_the_score_at_the_top_adds_up_your_own_games_against_the_opponent_chosen(visitor):
    past = games.random_past(Random(3), 100)
    games.give(visitor, past)
    for query, opponents in [("", CLASSIC.levels), ("?opponent=hard", ["hard"])]:
        own = [each for each in past if each.opponent in opponents and not each.practice]
        ended = [(each.game.board.outcome, each.side) for each in own if each.game.board.outcome]
        results = Counter(outcome.winner and outcome.winner is side for outcome, side in ended)
        assert score(visitor.open(f"/history/{query}")) == [results[r] for r in (True, None, False)]


def test_the_list_and_the_csv_can_start_with_the_oldest(visitor):
    past = games.random_past(Random(3), 45)
    page = games.give(visitor, past).open("/history/").follow("#order")
    oldest_first = [notation.write(each.game) for each in reversed(past)]
    second = page.follow("#more")
    shown = [
        link["href"].split("/")[2]
        for one in (page, second)
        for link in one.html.select(".games .card")
    ]
    assert (shown, second.text(".newer")) == (oldest_first[:40], "Older games")
    rows = csv.DictReader(page.follow("[download]").response.text.splitlines())
    assert [row["moves"] for row in rows] == oldest_first
    assert second.follow("#game-21 a").follow("#back").text("#order") == "Show the newest first"


@pytest.mark.parametrize(("language", "date"), [("en", "Mar 4, 2026"), ("de", "04.03.2026")])
def test_a_card_shows_the_date(arrive, language, date):
    noon = datetime(2026, 3, 4, 12, tzinfo=UTC).timestamp()
    past = games.random_past(Random(3), 1)[0]._replace(played_at=noon)
    assert games.give(arrive(language=language), [past]).open("/history/").text("time") == date


def test_a_list_loaded_far_shows_its_last_500_games_and_the_way_to_the_others(visitor):
    games.give(visitor, games.random_past(Random(3), 1) * 600)
    page = visitor.open("/history/?pages=28")
    numbers = [card["id"] for card in page.html.select(".games li[id]")]
    assert (numbers[0], numbers[-1], len(numbers)) == ("game-61", "game-560", 500)
    assert page.follow(".newer a").has("#game-60")


def test_the_oldest_of_many_games_stands_when_it_is_tried_again(visitor):
    lost = games.Played(notation.parse("15243"), "easy", Mark.O)
    games.give(visitor, [*games.random_past(Random(3), 100), lost])
    review = visitor.open("/history/?order=oldest").follow("#game-1 a")
    page = review.press("#retry")
    assert page.text("#current") == "Practice"
    page.play(page.playable[0]).press("New game")
    assert visitor.open("/history/?order=oldest").cards()[0].startswith("Lost")
