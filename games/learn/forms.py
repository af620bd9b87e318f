from django import forms

from games.board.forms import BoardForm, action_field
from games.learn.screens import Action


class LessonForm(BoardForm):
    do = action_field(Action)
    revision = forms.CharField(required=False)
