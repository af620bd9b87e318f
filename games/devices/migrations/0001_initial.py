import django.db.models.deletion
from django.db import migrations, models

import games.online.codes


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("players", "0001_initial"),
    ]

    operations = [
        migrations.CreateModel(
            name="LinkCode",
            fields=[
                (
                    "code",
                    models.CharField(
                        default=games.online.codes.generate,
                        max_length=9,
                        primary_key=True,
                        serialize=False,
                    ),
                ),
                ("until", models.DateTimeField(db_index=True)),
                ("is_used", models.BooleanField(default=False)),
                (
                    "made_by",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to="players.device",
                    ),
                ),
                (
                    "used_by",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to="players.device",
                    ),
                ),
            ],
        ),
    ]
