"""What the lobby and a room's page send."""

import math
import random
from typing import Any, NamedTuple

from django import forms
from django.utils.crypto import constant_time_compare, salted_hmac
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from games.board.classic import CLASSIC
from games.board.forms import BoardForm, action_field
from games.board.variant import AnyVariant
from games.board.variants import BY_NAME, VARIANTS
from games.core.board import Mark
from games.online.buttons import FINAL, Action
from games.online.codes import ALPHABET
from games.online.nicknames import NicknameField
from games.web.refusals import NO_SUCH_SETTING, OUT_OF_DATE


class NewRoomForm(forms.Form):
    variant = forms.ChoiceField(
        label=pgettext_lazy("which of the two", "Game"),
        choices=[(variant.name, variant.label) for variant in VARIANTS],
        required=False,
        error_messages={"invalid_choice": _("There is no such game. Choose one from the list.")},
        widget=forms.Select({"aria-describedby": "notice"}),
    )
    side = forms.ChoiceField(
        label=_("Side"),
        choices=[*((side, side) for side in Mark), ("random", pgettext_lazy("side", "Random"))],
        required=False,
        error_messages={"invalid_choice": NO_SUCH_SETTING},
        widget=forms.Select({"aria-describedby": "notice"}),
    )
    nickname = NicknameField(
        label=_("Your name"),
        required=False,
        widget=forms.TextInput(
            {"autocomplete": "nickname", "dir": "auto", "aria-describedby": "notice optional"}
        ),
    )

    def clean_variant(self) -> AnyVariant:
        return BY_NAME[self.cleaned_data["variant"] or CLASSIC.name]

    def clean_side(self) -> Mark:
        side = self.cleaned_data["side"]
        return Mark(side) if side in list(Mark) else random.choice(list(Mark))


class RoomForm(BoardForm):
    do = action_field(Action)
    revision = forms.IntegerField(required=False, error_messages={"invalid": OUT_OF_DATE})
    nickname = NicknameField(required=False)


class OpenPageForm(forms.Form):
    """What a page shows, as it says when it asks for the room again."""

    revision = forms.IntegerField()
    asking = forms.TypedChoiceField(
        choices=[(yes, yes) for yes in FINAL], coerce=Action, required=False, empty_value=None
    )

    def understood(self) -> dict[str, Any]:
        """What is missing or damaged is None."""
        self.full_clean()
        return {name: self.cleaned_data.get(name) for name in self.fields}


class WaitForm(forms.Form):
    """A page asks to be answered only when its room has changed."""

    code = forms.RegexField(rf"\A[{ALPHABET}]+\Z")  # any other spelling is left to the view
    wait = forms.IntegerField(min_value=1)  # with 0, the view answers at once
    revision = forms.IntegerField()
    patience = forms.IntegerField(min_value=1, required=False)  # its proxy's, in seconds
    ticket = forms.CharField(required=False)


class Wait(NamedTuple):
    """What is kept of a WaitForm. Thousands wait at once, and a form takes about 7 kB."""

    code: str
    revision: int
    patience: float
    has_ticket: bool


def wait_in(data: dict[str, str]) -> Wait | None:
    form = WaitForm(data)
    if not form.is_valid():
        return None
    code, revision = form.cleaned_data["code"], form.cleaned_data["revision"]
    has_ticket = constant_time_compare(form.cleaned_data["ticket"], ticket(code, revision))
    return Wait(code, revision, form.cleaned_data["patience"] or math.inf, has_ticket)


def ticket(code: str, revision: int) -> str:
    """Proof that a view has shown this room, so that waiting for it is no way to try codes."""
    return salted_hmac("ticket", f"{code} {revision}", algorithm="sha256").hexdigest()[:16]
