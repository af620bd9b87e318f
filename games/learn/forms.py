from django import forms

from games.board.forms import BoardForm, action_field
from games.learn import lessons
from games.learn.puzzles import attempts


class LessonForm(BoardForm):
    do = action_field(lessons.LessonAction)
    revision = forms.CharField(required=False)


class PuzzleForm(BoardForm):
    do = action_field(attempts.PuzzleAction)
    revision = forms.CharField(required=False)
