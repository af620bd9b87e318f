"""Each reader's properties, over seeded text. `make fuzz` searches much further."""

import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.readers.properties import READERS
from tests.support import soak


def texts_like(samples):
    """Pieces of the samples, among any signs, any bytes and long runs."""
    pieces = st.sampled_from([*samples, *re.findall(r"\w+|\W", " ".join(samples))])
    runs = st.builds(lambda piece, times: (piece * times)[:1000], pieces, st.integers(2, 1000))
    parts = (pieces | st.text(max_size=3) | runs).map(str.encode) | st.binary(max_size=2)
    return st.lists(parts, max_size=8).map(b"".join)


@pytest.mark.soak
@pytest.mark.parametrize("reader", READERS, ids=lambda reader: reader.__name__)
def test_whatever_is_sent(site, db, reader):
    for sample in READERS[reader]:
        reader(sample.encode())
    settings(max_examples=soak.count(60, 5000))(given(texts_like(READERS[reader]))(reader))()
