"""The two games on offer. base.py says what a Variant is."""

from games.board.variants.base import AnyVariant, Component, Hints, Variant, Versus, Viewpoint
from games.board.variants.classic import CLASSIC
from games.board.variants.ultimate import ULTIMATE, BoardOverlay, UltimateThumbnail
from games.core.game import AnyGame

VARIANTS: tuple[AnyVariant, ...] = (CLASSIC, ULTIMATE)
VARIANTS_BY_NAME = {variant.name: variant for variant in VARIANTS}


def variant_of(game: AnyGame) -> AnyVariant:
    return next(variant for variant in VARIANTS if isinstance(game, type(variant.empty_game)))
