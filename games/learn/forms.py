from datetime import date

from django import forms
from django.utils import timezone

from games.board.forms import BoardForm, action_field
from games.learn import screens
from games.learn.puzzles import attempts
from games.learn.puzzles.collection import FIRST_DAY
from games.web.refusals import OLD_PAGE


class LessonForm(BoardForm):
    do = action_field(screens.Action)
    revision = forms.CharField(required=False)


class PuzzleForm(BoardForm):
    do = action_field(attempts.Action)
    revision = forms.CharField(required=False)
    day = forms.DateField(required=False, error_messages={"invalid": OLD_PAGE})

    def day_opened(self) -> date:
        """Also of a form that is refused, as its page shows that day's puzzle again."""
        self.full_clean()
        today = timezone.localdate()
        day: date = self.cleaned_data.get("day") or today
        return day if FIRST_DAY <= day < today else today
