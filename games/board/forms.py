"""What every board posts."""

from collections.abc import Mapping
from typing import Any

from django import forms
from django.db.models import TextChoices
from django.utils.translation import gettext_lazy as _

from games.board.variants import AnyVariant

NO_SUCH_ACTION = _("There is no such action. Use the buttons on this page.")
NO_SUCH_SQUARE = _("There is no such square. Choose one on the board.")


def action_field(actions: type[TextChoices]) -> forms.Field:
    """The field for the button that was pressed. Squares post `square`, so no `do` means a move."""
    return forms.TypedChoiceField(
        choices=lambda: actions.choices,  # lazy, so that no request copies them
        coerce=actions,
        required=False,
        empty_value=actions("move"),
        error_messages={"invalid_choice": NO_SUCH_ACTION},
    )


class BoardForm(forms.Form):
    """What every board posts. A subclass adds `do`, and the `revision` that its page showed."""

    square = forms.Field(required=False)

    def __init__(self, data: Mapping[str, Any], variant: AnyVariant) -> None:
        super().__init__(data)
        self.variant = variant

    def clean_square(self) -> int | None:
        square = self.cleaned_data["square"]
        if square and square not in map(str, self.variant.squares):
            raise forms.ValidationError(NO_SUCH_SQUARE)
        return int(square) if square else None

    def clean(self) -> dict[str, Any]:
        if self.cleaned_data.get("do") == "move" and not self.cleaned_data.get("square"):
            raise forms.ValidationError(NO_SUCH_SQUARE)
        return self.cleaned_data
