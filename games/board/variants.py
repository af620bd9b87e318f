"""The games on offer."""

from games.board.classic import CLASSIC
from games.board.ultimate.variant import ULTIMATE
from games.board.variant import AnyVariant
from games.core.game import AnyGame

VARIANTS: tuple[AnyVariant, ...] = (CLASSIC, ULTIMATE)
BY_NAME = {variant.name: variant for variant in VARIANTS}


def variant_of(game: AnyGame) -> AnyVariant:
    return next(variant for variant in VARIANTS if isinstance(game, type(variant.empty_game)))
