"""What the game page posts: its settings, and its board and buttons."""

from typing import Any, cast

from django import forms
from django.utils.translation import gettext_lazy

from games.board.forms import BoardForm, action_field
from games.board.variants import AnyVariant, Versus
from games.core.board import Mark
from games.core.game import AnyGame
from games.core.opponent import Difficulty
from games.local.actions import FROM_A_POSITION, WITH_SETTINGS, GameAction
from games.local.play import Mode
from games.web.links import parse_choice
from games.web.refusals import NO_SUCH_SETTING, OLD_PAGE

NO_SUCH_POSITION = gettext_lazy("No game can reach that position.")


class SettingField(forms.TypedChoiceField):
    widget = forms.Select({"aria-describedby": "setup-note"})


class SetupForm(forms.Form):
    """The three lists of the settings. One that is left out keeps its value."""

    mode = SettingField(
        # Translators: whether the opponent is the computer or a person
        label=gettext_lazy("Mode"),
        choices=[
            (Mode.COMPUTER, gettext_lazy("vs Computer")),
            (Mode.LOCAL, gettext_lazy("vs Player")),
        ],
        coerce=Mode,
        required=False,
    )
    difficulty = SettingField(
        # Translators: the computer's level
        label=gettext_lazy("Difficulty"),
        coerce=Difficulty,
        required=False,
    )
    side = SettingField(
        # Translators: whether you play X or O
        label=gettext_lazy("Side"),
        choices=[(mark, mark) for mark in Mark],
        coerce=Mark,
        required=False,
    )

    def __init__(self, variant: AnyVariant, **options: Any) -> None:  # noqa: ANN401
        super().__init__(label_suffix="", **options)
        levels = cast(SettingField, self.fields["difficulty"])
        label = "{rank} · {name}" if variant.ranks_levels else "{name}"
        levels.choices = [
            (level, label.format(rank=rank, name=Versus(level).label))
            for rank, level in enumerate(variant.levels, start=1)
        ]


class MoveForm(BoardForm):
    """What a square posts. It has few fields, as Django copies them all for each request."""

    do = action_field(GameAction)
    revision = forms.CharField(required=False)


class ButtonForm(MoveForm):
    """What any other button posts. Each GameAction uses only some of the fields."""

    shown = forms.CharField(required=False)  # the settings when the page was drawn
    position = forms.CharField(required=False)  # to play from
    reviewed = forms.CharField(required=False)  # the game that is retried from its review
    opponent = forms.CharField(required=False)  # in that game
    mark = forms.TypedChoiceField(  # the player's in the retry, or else the one to move
        choices=[(mark, mark) for mark in Mark],
        coerce=Mark,
        required=False,
        error_messages={"invalid_choice": NO_SUCH_POSITION},
    )
    game = forms.RegexField(  # the key of the one to continue or retry
        r"\A[0-9a-f]{32}\Z", required=False, error_messages={"invalid": OLD_PAGE}
    )

    def clean_position(self) -> AnyGame | None:
        return self._game("position")

    def clean_reviewed(self) -> AnyGame | None:
        return self._game("reviewed")

    def clean_opponent(self) -> Versus | None:
        return parse_choice(self.cleaned_data["opponent"], self.variant.opponents)

    def clean(self) -> dict[str, Any]:
        posted = super().clean()
        if posted.get("do") in FROM_A_POSITION and posted.get("position") is None:
            raise forms.ValidationError(NO_SUCH_POSITION)
        if posted.get("do") in WITH_SETTINGS:
            posted["settings"] = self._changed_settings()
        return posted

    def _game(self, name: str) -> AnyGame | None:
        """Parse a field of moves. No moves are a game too, so only a missing field is None."""
        try:
            return self.variant.parse(self.cleaned_data[name]) if name in self.data else None
        except ValueError:
            raise forms.ValidationError(NO_SUCH_POSITION) from None

    def _changed_settings(self) -> dict[str, Any]:
        """The settings that differ from what the page showed: an old tab's others are no choice."""
        lists = SetupForm(self.variant, data=self.data)
        if not lists.is_valid():
            raise forms.ValidationError(NO_SUCH_SETTING)
        shown = self.cleaned_data.get("shown", "").split()
        return {name: new for name, new in lists.cleaned_data.items() if new and new not in shown}
