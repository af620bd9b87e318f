from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("online", "0006_last_seats"),
    ]

    operations = [
        migrations.AddField(
            model_name="finishedgame",
            name="o_name",
            field=models.CharField(blank=True, db_default="", default="", max_length=20),
        ),
        migrations.AddField(
            model_name="finishedgame",
            name="variant_name",
            field=models.CharField(db_default="classic", default="classic", max_length=16),
        ),
        migrations.AddField(
            model_name="finishedgame",
            name="x_name",
            field=models.CharField(blank=True, db_default="", default="", max_length=20),
        ),
        migrations.AddField(
            model_name="room",
            name="o_name",
            field=models.CharField(blank=True, db_default="", default="", max_length=20),
        ),
        migrations.AddField(
            model_name="room",
            name="quiet_revisions",
            field=models.PositiveIntegerField(db_default=0, default=0),
        ),
        migrations.AddField(
            model_name="room",
            name="variant_name",
            field=models.CharField(db_default="classic", default="classic", max_length=16),
        ),
        migrations.AddField(
            model_name="room",
            name="x_name",
            field=models.CharField(blank=True, db_default="", default="", max_length=20),
        ),
        migrations.AlterField(
            model_name="finishedgame",
            name="moves",
            field=models.CharField(blank=True, max_length=162),
        ),
        migrations.AlterField(
            model_name="room",
            name="moves",
            field=models.CharField(blank=True, max_length=162),
        ),
    ]
