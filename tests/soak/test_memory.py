import pytest

from tests.bench.memory import megabytes_after_each_quarter


@pytest.mark.soak
@pytest.mark.timeout(7200)
def test_memory_levels_off():
    """The large caches fill, so that hardly anything is added at the end."""
    *_, before, last = megabytes_after_each_quarter()
    assert last - before < 3
    assert last < 230
