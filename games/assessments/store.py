"""Assessments are kept in the database, so all workers share them, and after a restart too."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from hashlib import blake2b

from django.conf import settings
from django.db.models import Subquery

from games.assessments.models import StoredAssessment
from games.core.ultimate.analysis import Assessment, assess
from games.core.ultimate.board import UltimateBoard
from games.core.ultimate.notation import squares_in

MOST = 200_000  # then the oldest go


@dataclass
class StoringAssessor:
    """An Assessor that has `think` search only for what is not stored."""

    think: Callable[..., Assessment]
    work_done: int = 0  # the positions of all the searches that it has had an answer to

    def __call__(self, boards: Sequence[UltimateBoard], positions: int) -> list[Assessment]:
        keys = [_key(board, positions) for board in boards]
        known = {row.key: _read(row) for row in StoredAssessment.objects.filter(key__in=keys)}
        new: dict[str, Assessment] = {}
        try:
            for key, board in zip(keys, boards, strict=True):
                if key not in known:
                    known[key] = new[key] = self.think(assess, board, positions)
        finally:  # `think` may give up half way, and the next request goes on from there
            self.work_done += len(known) * positions
            if new:
                _keep(new)
        return [known[key] for key in keys]


def _key(board: UltimateBoard, positions: int) -> str:
    """With the version, as another release may search differently."""
    cells = "".join(cell or "-" for small in board.boards for cell in small.cells)
    text = f"{settings.VERSION} {positions} {board.sent_to} {cells}"
    return blake2b(text.encode(), digest_size=16).hexdigest()


def _read(row: StoredAssessment) -> Assessment:
    return Assessment.of(row.chance, squares_in(row.line), is_proven=row.is_proven)


def _keep(new: dict[str, Assessment]) -> None:
    rows = [
        StoredAssessment(
            key=key, chance=one.chance, is_proven=bool(one.proven), line="".join(map(str, one.line))
        )
        for key, one in sorted(new.items())  # in one order, so that two writers cannot deadlock
    ]
    StoredAssessment.objects.bulk_create(rows, ignore_conflicts=True)
    newest = Subquery(StoredAssessment.objects.order_by("-id").values("id")[:1])
    StoredAssessment.objects.filter(id__lte=newest - MOST).delete()
