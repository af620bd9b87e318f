"""On a server's PYTHONPATH, this makes Django's time what the file in CLOCK_FILE says."""

import os
from datetime import datetime
from pathlib import Path

from django.utils import timezone

timezone.now = lambda: datetime.fromisoformat(Path(os.environ["CLOCK_FILE"]).read_text())
