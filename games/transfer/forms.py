from django import forms
from django.http import QueryDict


class BringForm(forms.Form):
    going = forms.IntegerField(required=False)  # how many games the preview said would go


def agrees_to(data: QueryDict, going: int) -> bool:
    """A post that names no number, as from a page of session version 2, agrees to any."""
    form = BringForm(data)
    return form.is_valid() and (
        form.cleaned_data["going"] is None or going <= form.cleaned_data["going"]
    )
