"""The session's format: it loses nothing, and the fullest one fits."""

from dataclasses import replace
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from games.local import cookie, packing
from games.local.progress import Standing
from tests.support import cookies
from tests.support.fullest import fullest


@given(st.integers(1, 5).flatmap(lambda n: st.lists(st.tuples(*[st.integers(0, 2**70)] * n))))
def test_a_table_comes_back_as_it_was(rows):
    assert list(map(tuple, packing.unpack_table(packing.pack_table(rows)))) == rows


@pytest.mark.parametrize("seed", range(3))
def test_the_fullest_session_comes_back_whole_in_under_3500_bytes(visitor, seed):
    full = fullest(Random(seed))
    visitor.open().press("New game")
    cookies.rewrite(visitor, **cookie.write(full))
    assert visitor.open().press("Hints").notice == ""
    assert cookies.owned(visitor) == full.with_table(replace(full.classic, hints=False))
    name = visitor.full_name(cookies.NAME)
    assert len(f"{name}={visitor.cookie(name)}") < 3500


def test_a_cookie_without_the_values_that_were_added_last_opens_whole():
    full = fullest(Random(1))
    stored = cookie.write(full)
    stored["play"].pop()
    turns = packing.unpack_table(stored["progress"][2])
    stored["progress"][2] = packing.pack_table([row[:2] for row in turns])
    lessons = {name: Standing(*each[:4]) for name, each in full.progress.lessons.items()}
    assert cookie.read(stored) == replace(full, progress=full.progress._replace(lessons=lessons))
