import django.db.models.deletion
import django.utils.timezone
from django.db import migrations, models

import games.players.models


class Migration(migrations.Migration):
    initial = True

    dependencies = []

    operations = [
        migrations.CreateModel(
            name="Player",
            fields=[
                (
                    "id",
                    models.CharField(
                        default=games.players.models.random_id,
                        max_length=32,
                        primary_key=True,
                        serialize=False,
                    ),
                ),
                ("session", models.JSONField(default=dict)),
                ("version", models.PositiveBigIntegerField(default=0)),
                ("unlisted_results", models.JSONField(default=dict)),
            ],
        ),
        migrations.CreateModel(
            name="RevokedToken",
            fields=[
                ("fingerprint", models.CharField(max_length=32, primary_key=True, serialize=False)),
                (
                    "revoked_at",
                    models.DateTimeField(db_index=True, default=django.utils.timezone.now),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Usage",
            fields=[
                ("key", models.CharField(max_length=32, primary_key=True, serialize=False)),
                ("count", models.PositiveIntegerField(default=0)),
                ("until", models.DateTimeField(db_index=True)),
            ],
        ),
        migrations.CreateModel(
            name="Device",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("digest", models.CharField(max_length=32, unique=True)),
                ("system", models.CharField(blank=True, max_length=16)),
                ("added_at", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "last_used",
                    models.DateField(db_index=True, default=django.utils.timezone.localdate),
                ),
                (
                    "player",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="devices",
                        to="players.player",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="LegacyScore",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("variant_name", models.CharField(max_length=16)),
                ("shares", models.JSONField()),
                ("horizon", models.PositiveBigIntegerField()),
                ("older", models.JSONField()),
                ("listed", models.JSONField()),
                (
                    "player",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="legacy_scores",
                        to="players.player",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="PastGame",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("key", models.CharField(default=games.players.models.random_id, max_length=32)),
                ("variant_name", models.CharField(max_length=16)),
                ("moves", models.CharField(blank=True, max_length=162)),
                ("versus", models.CharField(max_length=16)),
                ("side", models.CharField(max_length=1)),
                (
                    "ending",
                    models.CharField(
                        choices=[
                            ("won", "Won"),
                            ("drawn", "Drawn"),
                            ("lost", "Lost"),
                            ("unfinished", "Unfinished"),
                        ],
                        max_length=16,
                    ),
                ),
                ("resigned", models.CharField(blank=True, max_length=1)),
                ("practice", models.BooleanField(default=False)),
                ("start", models.PositiveSmallIntegerField(default=0)),
                ("assisted", models.BooleanField(default=False)),
                ("rated", models.BooleanField(default=False)),
                ("played_at", models.DateTimeField()),
                ("room", models.CharField(blank=True, max_length=9)),
                ("friend", models.CharField(blank=True, max_length=32)),
                ("friend_name", models.CharField(blank=True, max_length=20)),
                ("legacy_tag", models.PositiveIntegerField(null=True)),
                (
                    "player",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="games",
                        to="players.player",
                    ),
                ),
            ],
            options={
                "indexes": [
                    models.Index(fields=["player", "played_at"], name="games_in_order"),
                    models.Index(
                        condition=models.Q(("rated", True)),
                        fields=["player", "played_at"],
                        name="rated",
                    ),
                    models.Index(fields=["friend", "room"], name="games_of_friends"),
                    models.Index(
                        models.F("player"),
                        models.F("variant_name"),
                        models.F("versus"),
                        models.F("ending"),
                        models.F("practice"),
                        models.F("friend"),
                        models.F("friend_name"),
                        name="scores",
                    ),
                ],
                "constraints": [
                    models.UniqueConstraint(fields=("player", "key"), name="no_game_twice")
                ],
            },
        ),
        migrations.CreateModel(
            name="Mistake",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("shape", models.CharField(max_length=9)),
                ("moves", models.CharField(blank=True, max_length=9)),
                ("made_at", models.DateTimeField()),
                (
                    "player",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="mistakes",
                        to="players.player",
                    ),
                ),
            ],
            options={
                "ordering": ("-made_at", "id"),
                "constraints": [
                    models.UniqueConstraint(fields=("player", "shape"), name="no_mistake_twice")
                ],
            },
        ),
    ]
