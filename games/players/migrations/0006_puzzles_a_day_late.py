from datetime import date, timedelta

from django.apps.registry import Apps
from django.db import migrations

FIRST_DAY, ROTATION = date(2026, 12, 28), 158 * 7


def count_those_begun_a_day_late(apps: Apps, schema_editor: object) -> None:
    """Unless the puzzle was begun on its own day too, on a device that was linked later."""
    attempts = apps.get_model("players", "PuzzleAttempt").objects
    for attempt in list(attempts.filter(is_daily=False)):
        day = attempt.day - timedelta(days=1)
        same = attempts.filter(player=attempt.player_id, number=attempt.number, day=day)
        if (day - FIRST_DAY).days % ROTATION + 1 == attempt.number and not same.exists():
            attempts.filter(id=attempt.id).update(day=day, is_daily=True)


class Migration(migrations.Migration):
    dependencies = [("players", "0005_recovery_keys")]

    operations = [migrations.RunPython(count_those_begun_a_day_late, migrations.RunPython.noop)]
