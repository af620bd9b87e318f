from django.db import migrations


class Migration(migrations.Migration):
    """Until version 6, an app of its own kept what Ultimate's searches had found."""

    dependencies = [("upgrade", "0001_initial")]

    operations = [
        migrations.RunSQL("DROP TABLE IF EXISTS assessments_storedassessment"),
        migrations.RunSQL("DELETE FROM django_migrations WHERE app = 'assessments'"),
    ]
