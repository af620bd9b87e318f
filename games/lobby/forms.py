"""The two ways to start."""

import random

from django import forms
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from games.board.variants import CLASSIC, VARIANTS, VARIANTS_BY_NAME, AnyVariant
from games.core.board import Mark
from games.groups.models import MAX_TITLE_LENGTH
from games.online import codes
from games.online.forms import NicknameField
from games.players.models import random_id
from games.web.refusals import NO_SUCH_SETTING, OLD_PAGE


class StartForm(forms.Form):
    variant = forms.ChoiceField(
        label=pgettext_lazy("which of the two", "Game"),
        choices=[(variant.name, variant.label) for variant in VARIANTS],
        required=False,
        error_messages={"invalid_choice": _("There is no such game. Choose one from the list.")},
        widget=forms.Select({"aria-describedby": "notice"}),
    )
    form_id = forms.RegexField(
        r"\A[0-9a-f]{32}\Z",
        required=False,
        initial=random_id,
        error_messages={"invalid": OLD_PAGE},
        widget=forms.HiddenInput,
    )

    def code_for(self, player_id: str) -> str:
        """Derive the code from the form, so that a double tap names one room or group."""
        return codes.derive(
            f"{player_id} {self.cleaned_data['form_id']} {sorted(self.data.items())}"
        )

    def clean_form_id(self) -> str:
        return str(self.cleaned_data["form_id"] or random_id())

    def clean_variant(self) -> AnyVariant:
        return VARIANTS_BY_NAME[self.cleaned_data["variant"] or CLASSIC.name]


class NewRoomForm(StartForm):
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

    def clean_side(self) -> Mark:
        side = self.cleaned_data["side"]
        return Mark(side) if side in list(Mark) else random.choice(list(Mark))


class NewGroupForm(StartForm):
    title = NicknameField(
        MAX_TITLE_LENGTH,
        label=_("Group name"),
        error_messages={"required": _("Give the group a name.")},
        widget=forms.TextInput(
            {"autocomplete": "off", "dir": "auto", "aria-describedby": "notice"}
        ),
    )
    field_order = ("title",)
