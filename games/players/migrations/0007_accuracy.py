from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("players", "0006_local_days"),
    ]

    operations = [
        migrations.RemoveIndex(
            model_name="pastgame",
            name="rated",
        ),
        migrations.RemoveIndex(
            model_name="pastgame",
            name="scores",
        ),
        migrations.AddField(
            model_name="pastgame",
            name="accuracy",
            field=models.PositiveSmallIntegerField(null=True),
        ),
        migrations.AddField(
            model_name="pastgame",
            name="deciding_move",
            field=models.PositiveSmallIntegerField(null=True),
        ),
        migrations.AddField(
            model_name="pastgame",
            name="faults",
            field=models.JSONField(null=True),
        ),
        migrations.AddIndex(
            model_name="pastgame",
            index=models.Index(
                condition=models.Q(("rated", True)),
                fields=["player", "variant_name", "played_at"],
                name="rated_games",
            ),
        ),
        migrations.AddIndex(
            model_name="pastgame",
            index=models.Index(
                models.F("player"),
                models.F("variant_name"),
                models.F("versus"),
                models.F("ending"),
                models.F("practice"),
                models.F("friend"),
                models.F("assisted"),
                models.F("side"),
                models.F("friend_name"),
                name="totals",
            ),
        ),
    ]
