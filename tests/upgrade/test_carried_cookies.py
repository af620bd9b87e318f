"""Cookies from before the site's database was renamed."""

from datetime import timedelta
from itertools import permutations

import pytest
from django.utils import timezone

from games.players.models import Device
from tests.support import store


@pytest.mark.parametrize("suffixes", list(permutations(["", "_00000000", "_ffffffff"])))
def test_after_several_renamings_the_token_last_used_here_goes_on(arrive, suffixes):
    returning, earlier, latest = arrive(), arrive(), arrive()
    earlier.open().choose(mode="local").play(1)
    Device.objects.update(last_used=timezone.localdate() - timedelta(days=9))
    latest.open().choose(mode="local").play(3)
    tokens = [
        "a" * 32,
        earlier.cookie(store.TOKEN),
        latest.cookie(store.TOKEN),
    ]  # another site's too
    for suffix, token in zip(suffixes, tokens, strict=True):
        returning.http.cookies.set(store.TOKEN + suffix, token, domain="localhost.local")
    assert returning.open().play(5).board == "..X.O...."
    assert latest.open().board == "..X.O...."
