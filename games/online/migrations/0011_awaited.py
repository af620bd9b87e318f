from django.apps.registry import Apps
from django.db import migrations, models
from django.db.models import Q

from games.core import notation
from games.core.ultimate import notation as ultimate_notation

REQUESTS = ("asked-takeback", "offered-rematch")


def find_who_is_awaited(apps: Apps, schema_editor: object) -> None:
    rooms = apps.get_model("online", "Room").objects
    for actor, other in ("XO", "OX"):
        rooms.filter(event__in=REQUESTS, actor=actor).update(awaited=other)
    others = rooms.filter(resigned="").exclude(Q(x_seat="") | Q(o_seat="") | Q(event__in=REQUESTS))
    for code, variant_name, moves in others.values_list("code", "variant_name", "moves"):
        board = (notation if variant_name == "classic" else ultimate_notation).parse(moves).board
        if not board.outcome:
            rooms.filter(code=code).update(awaited=board.turn)


class Migration(migrations.Migration):
    dependencies = [
        ("online", "0010_unseen_endings"),
    ]

    operations = [
        migrations.AddField(
            model_name="room",
            name="awaited",
            field=models.CharField(blank=True, db_default="", default="", max_length=1),
        ),
        migrations.RunPython(find_who_is_awaited, migrations.RunPython.noop),
    ]
