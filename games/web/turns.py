"""Whose turn it is at the computer, which makes one search at a time.

Moves and hints come first, in order of arrival. Then networks take turns with their analyses, one
search each, and within a network the analysis that was first asked for goes first.
"""

import threading
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field


class QueueFullError(Exception):
    pass


@dataclass(eq=False)
class Ticket:
    """A request's place in the queue."""

    network: str
    since: float
    is_analysis: bool = False
    is_back: bool = False  # for the place that it had in an earlier request
    is_ready: bool = False  # an analysis keeps its place between two searches
    called: threading.Event = field(default_factory=threading.Event)


class Queue:
    """Holds so many moves and as many analyses, of which one network gets only its share."""

    def __init__(self, most: int, share: int) -> None:
        self.most, self.share = most, share
        self._lock = threading.Lock()
        self._tickets: list[Ticket] = []  # the oldest first
        self._networks: list[str] = []  # with analyses, in the order of their next turns
        self._serving: Ticket | None = None

    @contextmanager
    def place(self, ticket: Ticket) -> Iterator[None]:
        """Raises QueueFullError at once if there is none."""
        with self._lock:
            alike = [one.network for one in self._tickets if one.is_analysis == ticket.is_analysis]
            # A newcomer may have slipped in between two requests, and is not to push it out.
            share = self.share + self.share // 2 if ticket.is_back else self.share
            if len(alike) >= self.most or alike.count(ticket.network) >= share:
                raise QueueFullError
            self._tickets = sorted([*self._tickets, ticket], key=lambda one: one.since)
        try:
            yield
        finally:
            with self._lock:
                self._tickets.remove(ticket)
                self._call_next()

    @contextmanager
    def turn(self, ticket: Ticket, patience: float) -> Iterator[None]:
        """For one search, by a ticket that has a place. Raises TimeoutError."""
        with self._lock:
            ticket.is_ready = True
            self._call_next()
        try:
            if not ticket.called.wait(patience):
                raise TimeoutError
            yield
        finally:
            with self._lock:
                ticket.is_ready = False
                ticket.called.clear()
                if self._serving is ticket:
                    self._serving = None
                self._call_next()

    def ahead_of(self, ticket: Ticket) -> int:
        """How many analyses of its network come before this one."""
        earlier = [one for one in self._tickets if one.since < ticket.since]
        return sum(one.is_analysis and one.network == ticket.network for one in earlier)

    def _call_next(self) -> None:
        if self._serving is None and (ticket := self._next_move() or self._next_analysis()):
            self._serving = ticket
            ticket.called.set()

    def _next_move(self) -> Ticket | None:
        return next((one for one in self._tickets if one.is_ready and not one.is_analysis), None)

    def _next_analysis(self) -> Ticket | None:
        """Also sends its network to the back."""
        first: dict[str, Ticket] = {}
        for one in self._tickets:
            if one.is_analysis:
                first.setdefault(one.network, one)
        newcomers = [network for network in first if network not in self._networks]
        self._networks = [network for network in self._networks if network in first] + newcomers
        for network in self._networks:
            if first[network].is_ready:
                self._networks.remove(network)
                self._networks.append(network)
                return first[network]
        return None
