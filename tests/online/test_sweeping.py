from concurrent.futures import Future
from unittest import mock

import pytest
from django.db import OperationalError
from django.utils import timezone

from games.online.models import Usage
from tictactoe.startup import database


def test_what_expires_is_deleted_each_minute_even_after_a_sweep_has_failed(transactional_db):
    found = []

    def sleep(seconds):
        found.append((seconds, Usage.objects.count()))
        Usage.objects.get_or_create(key="old", defaults={"until": timezone.now()})
        if len(found) == 3:
            raise KeyboardInterrupt

    sweeps = mock.Mock(wraps=database._sweep, side_effect=[OperationalError(), mock.DEFAULT])
    with (
        mock.patch.multiple(
            database,
            _migrate=mock.DEFAULT,
            Thread=mock.DEFAULT,
            _sweep=sweeps,
            time=mock.Mock(sleep=sleep),
        ),
        pytest.raises(KeyboardInterrupt),
    ):
        database._look_after(Future())
    assert found == [(60, 0), (60, 1), (60, 0)]
