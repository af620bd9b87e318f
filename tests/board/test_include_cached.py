from django.db.models import TextChoices
from django.utils import translation

from games.board.components import Button
from games.local.actions import GameAction
from games.templatetags.games import include_cached


def render(action):
    return include_cached("board/buttons.html#button", button=Button(action))


def test_two_actions_with_one_value_each_keep_their_label(site):
    for label in ("Stay", "Go"):
        assert f">{label}</button>" in render(TextChoices("Action", {"YES": ("yes", label)}).YES)


def test_each_language_has_its_own(site):
    for language, label in [("en", "New game"), ("de", "Neues Spiel")]:
        with translation.override(language):
            assert f">{label}</button>" in render(GameAction.NEW_GAME)
