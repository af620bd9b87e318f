from django import forms
from django.http import QueryDict

from games.local.past_games import KEPT_GAMES


class BringForm(forms.Form):
    going = forms.IntegerField(required=False)  # how many games the preview said would go


def agreed_to_go(data: QueryDict) -> int:
    """The previous release's page does not say, and agrees to any number."""
    form = BringForm(data)
    going: int | None = form.cleaned_data["going"] if form.is_valid() else -1
    return KEPT_GAMES if going is None else going
