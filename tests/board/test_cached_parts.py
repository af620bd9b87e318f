from django.db.models import TextChoices
from django.utils import translation

from games.board.cached_parts import Control, render
from games.local.actions import Action


def test_two_actions_with_one_value_each_keep_their_label(site):
    for label in ("Stay", "Go"):
        action = TextChoices("Action", {"YES": ("yes", label)})
        assert f">{label}</button>" in render([Control(action.YES)])


def test_each_language_has_its_own(site):
    for language, label in [("en", "New game"), ("de", "Neues Spiel")]:
        with translation.override(language):
            assert f">{label}</button>" in render([Control(Action.NEW_GAME)])
