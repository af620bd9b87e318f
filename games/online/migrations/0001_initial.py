import django.db.models.deletion
import django.db.models.functions.datetime
from django.db import migrations, models

import games.online.codes


class Migration(migrations.Migration):
    initial = True

    dependencies = []

    operations = [
        migrations.CreateModel(
            name="Room",
            fields=[
                ("moves", models.CharField(blank=True, max_length=9)),
                ("x_seat", models.CharField(blank=True, max_length=32)),
                ("o_seat", models.CharField(blank=True, max_length=32)),
                ("resigned", models.CharField(blank=True, max_length=1)),
                (
                    "code",
                    models.CharField(
                        default=games.online.codes.generate,
                        max_length=9,
                        primary_key=True,
                        serialize=False,
                    ),
                ),
                ("revision", models.PositiveIntegerField(default=0)),
                ("began_at_revision", models.PositiveIntegerField(default=0)),
                (
                    "event",
                    models.CharField(
                        choices=[
                            ("created", "Created"),
                            ("joined", "Joined"),
                            ("moved", "Moved"),
                            ("asked-takeback", "Asked Takeback"),
                            ("accepted-takeback", "Accepted Takeback"),
                            ("declined-takeback", "Declined Takeback"),
                            ("resigned", "Resigned"),
                            ("left", "Left"),
                            ("offered-rematch", "Offered Rematch"),
                            ("accepted-rematch", "Accepted Rematch"),
                        ],
                        default="created",
                        max_length=20,
                    ),
                ),
                ("actor", models.CharField(blank=True, max_length=1)),
                ("x_wins", models.PositiveIntegerField(default=0)),
                ("o_wins", models.PositiveIntegerField(default=0)),
                ("draws", models.PositiveIntegerField(default=0)),
                (
                    "touched_at",
                    models.DateTimeField(
                        db_default=django.db.models.functions.datetime.Now(), db_index=True
                    ),
                ),
            ],
            options={
                "indexes": [
                    models.Index(fields=["x_seat"], name="online_room_x_seat_9afc61_idx"),
                    models.Index(fields=["o_seat"], name="online_room_o_seat_41dfa5_idx"),
                ],
            },
        ),
        migrations.CreateModel(
            name="FinishedGame",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("moves", models.CharField(blank=True, max_length=9)),
                ("x_seat", models.CharField(blank=True, max_length=32)),
                ("o_seat", models.CharField(blank=True, max_length=32)),
                ("resigned", models.CharField(blank=True, max_length=1)),
                ("finished_at", models.DateTimeField()),
                (
                    "room",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, to="online.room"
                    ),
                ),
            ],
            options={
                "indexes": [
                    models.Index(fields=["x_seat"], name="online_fini_x_seat_c19a0d_idx"),
                    models.Index(fields=["o_seat"], name="online_fini_o_seat_bf190b_idx"),
                ],
            },
        ),
    ]
