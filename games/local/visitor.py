"""All that one browser owns. Each action returns a new value."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace

from games.board.classic import CLASSIC
from games.board.variant import AnyVariant
from games.local.progress import Progress
from games.local.table import Table


@dataclass(frozen=True)
class Visitor:
    tables: Mapping[AnyVariant, Table] = field(default_factory=dict)  # those that have been used
    progress: Progress = field(default_factory=Progress)

    def table(self, variant: AnyVariant) -> Table:
        return self.tables.get(variant) or Table.unused(variant)

    @property
    def classic(self) -> Table:
        return self.table(CLASSIC)

    @property
    def cleared_at(self) -> float:
        """All tables are cleared at once."""
        return self.classic.record.cleared_at

    def with_table(self, table: Table) -> Visitor:
        return replace(self, tables={**self.tables, table.variant: table})

    def with_each_table(self, change: Callable[[Table], Table]) -> Visitor:
        used = [CLASSIC, *self.tables]
        return replace(self, tables={variant: change(self.table(variant)) for variant in used})
