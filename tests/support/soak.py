"""Tests marked `soak` use small counts, and large ones under `make soak`."""

import os

SOAKING = os.environ.get("SOAK") == "1"


def count(quick, soak):
    return soak if SOAKING else quick
