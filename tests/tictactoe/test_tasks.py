from unittest import mock

import pytest
from django.db import OperationalError
from django.utils import timezone

from games.players.models import Usage
from tictactoe.startup import tasks


def test_what_expires_is_deleted_each_minute_even_after_a_sweep_has_failed(transactional_db):
    found = []

    def sleep(seconds):
        found.append((seconds, Usage.objects.count()))
        Usage.objects.get_or_create(key="old", defaults={"until": timezone.now()})
        if len(found) == 3:
            raise KeyboardInterrupt

    sweeps = mock.Mock(wraps=tasks.sweep, side_effect=[OperationalError(), mock.DEFAULT])
    with (
        mock.patch.object(tasks, "time", mock.Mock(sleep=sleep)),
        pytest.raises(KeyboardInterrupt),
    ):
        tasks.repeat(tasks.SWEEP_INTERVAL, sweeps)
    assert found == [(60, 0), (60, 1), (60, 0)]
