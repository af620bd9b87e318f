"""The settings and a practice position. Each function gives a value or raises RefusalError."""

from dataclasses import replace

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from games.board import wording
from games.board.viewpoint import Versus
from games.core import notation
from games.core.board import Mark
from games.core.game import Game
from games.core.opponent import Difficulty
from games.local.setup import Mode, Setup
from games.web.choices import chosen
from games.web.refusals import RefusalError, no_such_setting

DESCRIBED = forms.Select({"aria-describedby": "setup-note"})


class SetupForm(forms.Form):
    """A setting that is left out keeps its value."""

    mode = forms.TypedChoiceField(
        # Translators: whether the opponent is the computer or a person
        label=gettext_lazy("Mode"),
        choices=[
            (Mode.COMPUTER, gettext_lazy("vs Computer")),
            (Mode.LOCAL, gettext_lazy("vs Player")),
        ],
        coerce=Mode,
        required=False,
        widget=DESCRIBED,
    )
    difficulty = forms.TypedChoiceField(
        # Translators: the computer's level
        label=gettext_lazy("Difficulty"),
        choices=list(wording.DIFFICULTIES.items()),
        coerce=Difficulty,
        required=False,
        widget=DESCRIBED,
    )
    side = forms.TypedChoiceField(
        # Translators: whether you play X or O
        label=gettext_lazy("Side"),
        choices=[(mark, mark) for mark in Mark],
        coerce=Mark,
        required=False,
        widget=DESCRIBED,
    )


def setup(data: QueryDict, current: Setup) -> Setup:
    form = SetupForm(data)
    if not form.is_valid():
        raise no_such_setting()
    # All three lists are posted, but an old tab's other two are not the player's choice.
    shown = data.get("shown", "").split()
    changed = {name: new for name, new in form.cleaned_data.items() if new and new not in shown}
    return replace(current, **changed)


def position(data: QueryDict) -> Game:
    try:
        return notation.parse(str(data["position"]))
    except (KeyError, ValueError):
        raise RefusalError(_("No game can reach that position.")) from None


def opponent(data: QueryDict, own: Setup) -> Difficulty | None:
    """Who a reviewed game is retried against. The computer stands in for an online friend."""
    versus = chosen(data.get("opponent"), Versus)
    if versus is Versus.ONLINE:
        return own.difficulty
    return versus.difficulty if versus else own.opponent
