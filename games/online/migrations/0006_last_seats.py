from django.apps.registry import Apps
from django.db import migrations, models
from django.db.models import Value
from django.db.models.functions import Concat, Left, StrIndex, Substr


def split_pairs(apps: Apps, schema_editor: object) -> None:
    space = StrIndex("last_pair", Value(" "))
    apps.get_model("online", "Room").objects.filter(last_pair__contains=" ").update(  # type: ignore[misc]
        last_x_seat=Left("last_pair", space - 1), last_o_seat=Substr("last_pair", space + 1)
    )


def join_pairs(apps: Apps, schema_editor: object) -> None:
    left = apps.get_model("online", "Room").objects.exclude(last_x_seat="")
    left.update(last_pair=Concat("last_x_seat", Value(" "), "last_o_seat"))  # type: ignore[misc]


class Migration(migrations.Migration):
    dependencies = [
        ("online", "0005_pair_scores_and_moved_seats"),
    ]

    operations = [
        migrations.AddField(
            model_name="room",
            name="last_x_seat",
            field=models.CharField(blank=True, db_default="", default="", max_length=32),
        ),
        migrations.AddField(
            model_name="room",
            name="last_o_seat",
            field=models.CharField(blank=True, db_default="", default="", max_length=32),
        ),
        migrations.RunPython(split_pairs, join_pairs),
        migrations.RemoveField(model_name="room", name="last_pair"),
    ]
