"""Reads the English sentences, and checks each against the board with the reference alone."""

import re

LINES = {
    "the top row": [(1, 2, 3)],
    "the middle row": [(4, 5, 6)],
    "the bottom row": [(7, 8, 9)],
    "the left column": [(1, 4, 7)],
    "the middle column": [(2, 5, 8)],
    "the right column": [(3, 6, 9)],
    "the diagonal": [(1, 5, 9), (3, 5, 7)],
}
PLACES = ["top left", "top centre", "top right", "middle left", "centre", "middle right"]
PLACES += ["bottom left", "bottom centre", "bottom right"]


class Claims:
    """Sentences as patterns, each with the function that says whether it is true."""

    def __init__(self):
        self.checks = {}

    def __call__(self, pattern):
        return lambda check: self.checks.setdefault(re.compile(pattern), check)

    def check(self, text, *situation):
        """Every sentence must be known and true. Gives the patterns that were used."""
        used = set()
        while text:
            found = ((p, m) for p in self.checks if (m := p.match(text)))
            pattern, match = next(found, (None, None))
            assert match, f"Nothing checks: {text}"
            assert self.checks[pattern](*situation, *match.groups()), (text, situation)
            used.add(pattern)
            text = text[match.end() :].strip()
        return used


def square_named(words):
    return PLACES.index(re.sub("^(at|in) the ", "", words)) + 1
