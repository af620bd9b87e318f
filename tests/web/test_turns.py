"""The order in which the computer serves those who wait."""

from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack

import pytest

from games.web.turns import Queue, QueueFullError, Ticket
from tests.support.server import wait_for


def served(*requests):
    """Each is a name, a network, and for an analysis its number of searches. They all wait."""
    queue, order, blocker = Queue(most=9, share=9), [], Ticket("", 0)
    tickets = [
        Ticket(network, since, is_analysis=bool(searches))
        for since, (_, network, searches) in enumerate(requests, start=1)
    ]
    unfinished = list(tickets)

    def ask(ticket, name, searches):
        with queue.place(ticket):
            for left in reversed(range(searches or 1)):
                with queue.turn(ticket, 30):
                    order.append(name)
                    # A search is long enough for all the others to ask for their next.
                    wait_for(lambda: all(each.is_ready for each in unfinished))
                    if not left:
                        unfinished.remove(ticket)

    threads = ThreadPoolExecutor(len(requests))
    with threads, queue.place(blocker), queue.turn(blocker, 30):
        for ticket, (name, _, searches) in zip(tickets, requests, strict=True):
            threads.submit(ask, ticket, name, searches)
            wait_for(lambda ticket=ticket: ticket.is_ready)
    return " ".join(order)


def test_moves_go_in_order_of_arrival_before_any_analysis():
    assert served(("A", "a", 2), ("1", "b", 0), ("2", "a", 0), ("3", "b", 0)) == "1 2 3 A A"


def test_within_a_network_analyses_finish_in_order():
    assert served(("A", "a", 3), ("B", "a", 1), ("C", "a", 2)) == "A A A B C C"


def test_a_crawler_gets_every_other_search_however_many_it_asks_for():
    crawler = [("c", "crawler", 1)] * 6
    assert served(*crawler, ("R", "reader", 3)) == "c R c R c R c c c"


def test_an_analysis_that_comes_back_has_its_old_place():
    queue, later, back = Queue(9, 9), Ticket("a", 2, True), Ticket("a", 1, True)
    with queue.place(later), queue.place(back):
        assert (queue.ahead_of(back), queue.ahead_of(later)) == (0, 1)
        with pytest.raises(TimeoutError), queue.turn(later, 0):
            pass
        with queue.turn(back, 0):
            assert back.called.is_set()


def test_a_network_has_its_share_and_analyses_take_no_place_from_moves():
    queue = Queue(most=3, share=2)

    def is_admitted(network, is_analysis):
        try:
            places.enter_context(queue.place(Ticket(network, 0, is_analysis)))
        except QueueFullError:
            return False
        return True

    with ExitStack() as places:
        for is_analysis in (True, False):
            admitted = [is_admitted(network, is_analysis) for network in "aaabb"]
            assert admitted == [True, True, False, True, False]
    with ExitStack() as places:
        assert is_admitted("a", is_analysis=True)


def test_a_newcomer_does_not_push_out_an_analysis_that_is_between_two_requests():
    queue, back = Queue(most=9, share=2), Ticket("a", 1, is_analysis=True, is_back=True)
    with queue.place(Ticket("a", 2, True)), queue.place(Ticket("a", 3, True)), queue.place(back):
        assert queue.ahead_of(back) == 0
