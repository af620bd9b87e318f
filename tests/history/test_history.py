import csv
from collections import Counter
from datetime import datetime
from random import Random

import pytest

from games.board.variants import CLASSIC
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
        "Unfinished vs Player Practice, not scored",
        "Unfinished vs Player",
        "X won vs Player",
    ]
    links = [link["href"].partition("?")[0] for link in history.html.select(".games a")]
    assert links == ["/review/12/", "/review/15/", "/review/14253/"]


def test_a_game_without_a_move_of_yours_is_not_kept(visitor):
    visitor.open().press("New game").choose(side="O").press("New game")
    assert not visitor.open("/history/").has(".games")


def test_a_game_has_the_time_of_its_last_move(visitor):
    page = visitor.open().play(5)
    store.change_play(visitor, played_at="2025-03-04T12:00:00+00:00")
    page.press("#new")
    assert visitor.open("/history/").texts(".games time") == ["Mar 4, 2025"]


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

    for _ in range(soak.count(45, 500)):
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
    assert [int(count.split()[-1]) for count in history.texts("#by-opponent td")] == [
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
    shown = visitor.open("/history/?pages=6").texts(".games strong")
    assert shown == ["Unfinished"] * 119 + ["X won"]


def test_as_o_clearing_says_so_and_leaves_nothing_to_clear(visitor):
    page = visitor.open().choose(side="O")
    page.play(page.playable[0])
    page = visitor.open("/history/clear/").press("Clear history")
    assert page.notice == "Your history is cleared."
    assert not page.has(".gallery, .games, #tools button, #by-opponent")


def test_the_game_just_finished_is_listed_with_its_mistake(visitor):
    visitor.open().choose(difficulty="hard").play(124)
    page = visitor.open("/history/")
    assert page.cards(".lost .card") == ["Lost Missed a block Hard"]
    assert (page.score_titles(), len(page.html.select(".gallery .new"))) == (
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

    filtered = (
        visitor.open("/history/").follow("#result [href*=won]").follow("#opponent [href*=easy]")
    )
    assert listed(filtered) == won
    everything = listed(visitor.open("/history/?result=x&opponent=%00&after=9-&lang=xx"))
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
    for history in [
        visitor.open("/history/?pages=3").follow("#more"),
        visitor.open("/history/?result=won&pages=2"),
        visitor.open("/history/"),
    ]:
        card = history.html.select(".games li[id]")[-1]
        back = history.follow(f"#{card['id']} a").follow("#step-1").follow("#back")
        assert back.response.url.fragment == card["id"]
        assert (back.html.find(id=card["id"]).a, back.cards()) == (card.a, history.cards())


def more(page):
    """What htmx does for More games."""
    return page.visitor.open(page.html.select_one("#more")["data-hx-get"], htmx=True)


def anchors(page):
    return [card["id"] for card in page.html.select("li[id^=game-]")]


@pytest.mark.parametrize("query", ["", "order=oldest&"])
def test_more_games_are_the_next_twenty_whatever_has_happened_meanwhile(visitor, query):
    games.give(visitor, games.random_past(Random(3), 30) * 2)  # pairs that share their time
    first = visitor.open(f"/history/?{query}")
    everything = anchors(visitor.open(f"/history/?{query}pages=3"))
    page = visitor.open().choose(mode="local")
    for _ in range(3):
        page = page.play(14253).press("New game")
    store.execute(visitor, "DELETE FROM players_pastgame WHERE id = %s", [anchors(first)[-1][5:]])
    assert anchors(more(first)) == anchors(first.follow("#more")) == everything[20:40]
    assert anchors(more(more(first))) == everything[40:]
    assert more(more(first)).response.headers["HX-Replace-Url"] == f"/history/?{query}pages=3"


@pytest.mark.parametrize(
    ("query", "count"),
    [("pages=3", 60), ("pages=25", 100), ("pages=0", 20), (f"after={10**18}-1", 20)],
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
    assert visitor.open("/history/").texts("#score div") == ["for X 1", "drawn 1", "for O 1"]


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
    page = games.give(visitor, past).open("/history/").follow("#order [href*=oldest]")
    oldest_first = [notation.write(each.game) for each in reversed(past)]
    second = page.follow("#more")
    shown = [
        link["href"].split("/")[2]
        for one in (page, second)
        for link in one.html.select(".games .card")
    ]
    assert (shown, anchors(second.follow("#start"))) == (oldest_first[:40], anchors(page))
    rows = csv.DictReader(page.follow("[download]").response.text.splitlines())
    assert [row["moves"] for row in rows] == oldest_first
    assert second.follow(".games a").follow("#back").text("#order summary") == "Oldest"


def test_a_list_loaded_to_500_games_begins_again_at_the_next_page(visitor):
    games.give(visitor, games.random_past(Random(3), 1) * 530)
    page = visitor.open("/history/?pages=25")
    loaded = more(page)
    reloaded = visitor.open(loaded.response.headers["HX-Replace-Url"])
    assert (len(anchors(page)), anchors(reloaded)) == (500, anchors(loaded))
    assert anchors(reloaded.follow("#start")) == anchors(page)[:20]


def test_the_oldest_of_many_games_stands_when_it_is_tried_again(visitor):
    lost = games.Played(notation.parse("15243"), "easy", Mark.O)
    games.give(visitor, [*games.random_past(Random(3), 100), lost])
    review = visitor.open("/history/?order=oldest").follow(".games li:first-child a")
    page = review.press("#retry")
    assert page.text("#current") == "Practice"
    page.play(page.playable[0]).press("New game")
    assert visitor.open("/history/?order=oldest").cards()[0].startswith("Lost")
