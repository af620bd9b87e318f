"""Numbers as short text. Plain JSON would not fit the cookie."""

from collections.abc import Sequence
from itertools import accumulate, pairwise

from django.utils.http import urlsafe_base64_decode, urlsafe_base64_encode

Row = Sequence[int]

TICKS_A_SECOND = 100


def pack_number(number: int) -> str:
    return urlsafe_base64_encode(number.to_bytes((number.bit_length() + 7) // 8))


def unpack_number(text: str) -> int:
    return int.from_bytes(urlsafe_base64_decode(text))


def pack_table(rows: Sequence[Row]) -> str:
    """No number is negative. Each column gets as many bits as its largest needs."""
    widths = [max(*column, 1).bit_length() for column in zip(*rows, strict=True)]
    bits = "".join(f"{n:0{width}b}" for row in rows for n, width in zip(row, widths, strict=True))
    # The leading 1 keeps the zeros that follow it.
    return f"{urlsafe_base64_encode(bytes(widths))}.{pack_number(int('1' + bits, 2))}"


def unpack_table(text: str) -> list[Row]:
    widths, number = text.split(".")
    bits = f"{unpack_number(number):b}"[1:]
    borders = [0, *accumulate(urlsafe_base64_decode(widths))]
    rows = [bits[start : start + borders[-1]] for start in range(0, len(bits), borders[-1] or 1)]
    return [[int(row[start:end], 2) for start, end in pairwise(borders)] for row in rows]


def pack_timeline(events: Sequence[tuple[float, Row]]) -> str:
    """Rows with their times, newest first. The gaps between those need fewer bits than they do."""
    if not events:
        return ""
    ticks = [round(time * TICKS_A_SECOND) for time, _ in events]
    gaps = [later - earlier for later, earlier in pairwise([ticks[0], *ticks])]
    rows = [(gap, *row) for gap, (_, row) in zip(gaps, events, strict=True)]
    return f"{pack_number(ticks[0])}.{pack_table(rows)}"


def unpack_timeline(text: str) -> list[tuple[float, Row]]:
    if not text:
        return []
    newest, table = text.split(".", 1)
    ticks, events = unpack_number(newest), list[tuple[float, Row]]()
    for gap, *row in unpack_table(table):
        ticks -= gap
        events.append((ticks / TICKS_A_SECOND, row))
    return events
