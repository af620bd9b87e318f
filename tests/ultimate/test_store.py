import pytest

from games.assessments import store
from games.assessments.models import StoredAssessment
from games.assessments.store import StoringAssessor
from games.core.ultimate.analysis import assess_each
from tests.core.ultimate.samples import random_game

BOARDS = list(random_game(0).boards())

pytestmark = pytest.mark.django_db


def searches_for(boards, positions=50):
    searched = []

    def think(search, *arguments):
        searched.append(arguments)
        return search(*arguments)

    assert StoringAssessor(think)(boards, positions) == assess_each(boards, positions)
    return len(searched)


def test_a_position_is_searched_once_for_each_size_of_search_and_each_release(settings):
    assert [searches_for(BOARDS), searches_for(BOARDS)] == [len(BOARDS), 0]
    assert searches_for(BOARDS[:3], 60) == 3
    settings.VERSION = "next"
    assert searches_for(BOARDS[:3]) == 3


def test_what_was_found_before_an_interruption_is_kept():
    def think(search, board, positions):
        if board == BOARDS[5]:
            raise TimeoutError
        return search(board, positions)

    with pytest.raises(TimeoutError):
        StoringAssessor(think)(BOARDS[:8], 50)
    assert searches_for(BOARDS[:8]) == 3


def test_past_its_bound_the_oldest_go(monkeypatch):
    monkeypatch.setattr(store, "MOST", 10)
    for board in BOARDS[:25]:
        searches_for([board])
    assert StoredAssessment.objects.count() == 10
    assert (searches_for(BOARDS[15:25]), searches_for(BOARDS[14:15])) == (0, 1)
