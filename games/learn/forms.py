from django import forms

from games.board.forms import BoardForm, action_field
from games.learn import screens
from games.learn.puzzles import attempts


class LessonForm(BoardForm):
    do = action_field(screens.Action)
    revision = forms.CharField(required=False)


class PuzzleForm(BoardForm):
    do = action_field(attempts.Action)
    revision = forms.CharField(required=False)
