from datetime import date, timedelta

from django.apps.registry import Apps
from django.db import migrations, models

FIRST_DAY, ROTATION = date(2026, 12, 28), 158 * 7


def convert_attempts(apps: Apps, schema_editor: object) -> None:
    """One that was begun a day late now counts, unless there is one from the day itself too."""
    attempts = apps.get_model("players", "PuzzleAttempt").objects
    attempts.update(is_utc_day=True)
    for attempt in list(attempts.filter(is_daily=False)):
        day = attempt.day - timedelta(days=1)
        same = attempts.filter(player=attempt.player_id, number=attempt.number, day=day)
        if (day - FIRST_DAY).days % ROTATION + 1 == attempt.number and not same.exists():
            attempts.filter(id=attempt.id).update(day=day, is_daily=True)


class Migration(migrations.Migration):
    dependencies = [("players", "0005_recovery_keys")]

    operations = [
        migrations.AddField(
            model_name="puzzleattempt",
            name="is_utc_day",
            field=models.BooleanField(db_default=False, default=False),
        ),
        migrations.RunPython(convert_attempts, migrations.RunPython.noop),
    ]
