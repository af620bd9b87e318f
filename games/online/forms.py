"""What a room's page posts, and the field for the names that players give."""

import re
import unicodedata
from typing import Any

from django import forms
from django.core.validators import MaxLengthValidator
from django.utils.translation import gettext_lazy as _

from games.board.forms import BoardForm, action_field
from games.online.actions import FINAL, RoomAction
from games.players.models import MAX_NAME_LENGTH
from games.web.refusals import OUT_OF_DATE

# The only invisible ones that stay: Persian words and emoji need joiners, and some flags tags.
JOINING = {"\N{ZERO WIDTH NON-JOINER}", "\N{ZERO WIDTH JOINER}", *map(chr, range(0xE0020, 0xE0080))}
# Unicode counts these as letters or symbols, but they draw nothing: Hangul's fillers, the blanks of
# Braille and of hieroglyphs, the null notehead, and what stands in for a pasted picture.
BLANKS = set("\u115f\u1160\u3164\uffa0\u2800\U00013441\U00013442\U0001d159\ufffc")
# Unassigned, but set aside for invisible ones. Any other unassigned one may be a new emoji.
RESERVED = re.compile("[\u2065\ufff0-\ufff8\U00013439-\U00013440\U000e0000-\U000e0fff]")
MAX_PARTS = 4  # that Unicode composes into one letter


class NicknameField(forms.CharField):
    default_error_messages = {  # noqa: RUF012
        "max_length": _("That name is too long. Use up to %(limit_value)d characters.")
    }

    def __init__(self, limit: int = MAX_NAME_LENGTH, **options: Any) -> None:  # noqa: ANN401
        # Not max_length, with which a browser would cut a pasted name in silence.
        super().__init__(validators=[MaxLengthValidator(limit)], **options)
        self.limit = limit

    def to_python(self, value: str | None) -> str:
        return clean_name(value or "", self.limit)


def clean_name(typed: str, limit: int = MAX_NAME_LENGTH) -> str:
    """Reduce what was typed to one line of visible text, or to nothing."""
    name = " ".join(
        typed.translate({ord(character): _visible(character) for character in set(typed)}).split()
    )
    if all(unicodedata.category(character)[0] in "MZ" for character in set(name) - JOINING):
        return ""
    # Composing takes quadratic time over a run of accents, so it is spared what cannot fit.
    return unicodedata.normalize("NFC", name) if len(name) <= MAX_PARTS * limit else name


def _visible(character: str) -> str:
    if character.isspace() or character in BLANKS:
        return " "
    category = unicodedata.category(character)
    is_invisible = category in ("Cc", "Cf") or (category == "Cn" and RESERVED.match(character))
    return "" if is_invisible and character not in JOINING else character


class RoomForm(BoardForm):
    do = action_field(RoomAction)
    revision = forms.IntegerField(required=False, error_messages={"invalid": OUT_OF_DATE})
    nickname = NicknameField(required=False)


class QuestionForm(forms.Form):
    """The question that a page shows, which is in its query after a press without JavaScript."""

    revision = forms.IntegerField()
    asking = forms.TypedChoiceField(
        choices=[(yes, yes) for yes in FINAL], coerce=RoomAction, required=False, empty_value=None
    )

    def valid_values(self) -> dict[str, Any]:
        """The cleaned data, with None for what is missing or damaged."""
        self.full_clean()
        return {name: self.cleaned_data.get(name) for name in self.fields}


class MemberNameForm(forms.Form):
    nickname = NicknameField(
        error_messages={"required": _("Enter a name, so that the others know who you are.")}
    )
