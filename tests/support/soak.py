"""Tests marked `soak` use small counts, and large ones under `make soak`."""

import os
from random import Random

SOAKING = os.environ.get("SOAK") == "1"


def count(quick, soak):
    return soak if SOAKING else quick


def sample(cases, quick):
    """A seeded choice of so many, or all of them."""
    cases = list(cases)
    return cases if SOAKING else Random(1).sample(cases, quick)
