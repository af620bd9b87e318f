import re

from django.http import QueryDict
from django.urls import reverse

from games.board.viewpoint import Versus, Viewpoint
from games.core.board import Mark
from games.core.game import Game
from games.web.forgiving_links import chosen


def viewpoint(data: QueryDict, game: Game) -> Viewpoint:
    """The link's extras. Any that is damaged is left out."""
    versus = chosen(data.get("vs"), Versus)
    side = None if versus is Versus.LOCAL else chosen(data.get("as"), Mark)
    resigned = None if game.board.outcome else chosen(data.get("resigned"), Mark)
    came_from = data.get("from", "")
    is_ours = re.fullmatch(
        rf"{re.escape(reverse('play'))}(history/(\?[a-z0-9=&]*)?(#game-[0-9]+)?|g/[A-Z0-9]+/)",
        came_from,
    )
    return Viewpoint(side, versus, resigned, came_from if is_ours else "")
