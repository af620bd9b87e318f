import django.db.models.deletion
from django.apps.registry import Apps
from django.db import migrations, models


def mark_rooms_with_games(apps: Apps, schema_editor: object) -> None:
    with_games = apps.get_model("online", "FinishedGame").objects.values("room")  # type: ignore[misc]
    apps.get_model("online", "Room").objects.filter(code__in=with_games).update(
        has_finished_game=True
    )


class Migration(migrations.Migration):
    dependencies = [
        ("online", "0004_handover"),
    ]

    operations = [
        migrations.CreateModel(
            name="MovedSeat",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("seat", models.CharField(max_length=32)),
                ("moved_to", models.CharField(db_index=True, max_length=32)),
            ],
        ),
        migrations.CreateModel(
            name="PairScore",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("x_seat", models.CharField(db_index=True, max_length=32)),
                ("o_seat", models.CharField(db_index=True, max_length=32)),
                ("x_wins", models.PositiveIntegerField()),
                ("o_wins", models.PositiveIntegerField()),
                ("draws", models.PositiveIntegerField()),
            ],
        ),
        migrations.AddField(
            model_name="handover",
            name="taken_by",
            field=models.CharField(blank=True, db_default="", default="", max_length=32),
        ),
        migrations.AddField(
            model_name="room",
            name="has_finished_game",
            field=models.BooleanField(db_default=False, default=False),
        ),
        migrations.AddField(
            model_name="room",
            name="is_rematch",
            field=models.BooleanField(db_default=False, default=False),
        ),
        migrations.AddIndex(
            model_name="room",
            index=models.Index(
                fields=["has_finished_game", "touched_at"], name="online_room_has_fin_c4e1bc_idx"
            ),
        ),
        migrations.AddField(
            model_name="movedseat",
            name="room",
            field=models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, to="online.room"),
        ),
        migrations.AddField(
            model_name="pairscore",
            name="room",
            field=models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, to="online.room"),
        ),
        migrations.RunPython(mark_rooms_with_games, migrations.RunPython.noop),
    ]
