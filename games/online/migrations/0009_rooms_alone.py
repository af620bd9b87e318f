from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("online", "0008_seats_to_players"),
    ]

    operations = [
        migrations.DeleteModel(name="FinishedGame"),
        migrations.DeleteModel(name="Handover"),
        migrations.DeleteModel(name="MovedSeat"),
        migrations.DeleteModel(name="Usage"),
        migrations.AddIndex(
            model_name="room",
            index=models.Index(fields=["last_x_seat"], name="online_room_last_x__664bf1_idx"),
        ),
        migrations.AddIndex(
            model_name="room",
            index=models.Index(fields=["last_o_seat"], name="online_room_last_o__c63893_idx"),
        ),
    ]
