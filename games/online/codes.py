"""Room codes: hard to guess, easy to read aloud and to type."""

import re
import secrets
from urllib.parse import unquote

from games.web.typed_text import plain_signs

# No look-alikes (0 O, 1 I L, 2 Z, 5 S, 8 B, G, U V). Nine of these 22 make 40.1 bits.
ALPHABET = "34679ACDEFHJKMNPQRTWXY"
LENGTH = 9
MOST_READINGS = 5
SPACED_CODE = rf"(?:\W{{0,20}}[{ALPHABET}]){{{LENGTH}}}"
IN_A_LINK = rf"/(?:G|MOVE)/({SPACED_CODE})\b"
GROUP = f"[{ALPHABET}]{{3}}"
AMONG_WORDS = (
    rf"\b(?=({GROUP}\W{{0,3}}{GROUP}\W{{0,3}}{GROUP})\b)"  # a lookahead, as they may overlap
)


def generate() -> str:
    return "".join(secrets.choice(ALPHABET) for _ in range(LENGTH))


def grouped(code: str) -> str:
    return f"{code[:3]}-{code[3:6]}-{code[6:]}"


def readings(typed: str) -> list[str]:
    """The codes that someone may have meant, the likeliest first.

    They type or paste it in any case, with any separators, as a link or in a sentence.
    """
    as_typed = plain_signs(unquote(typed)).replace("_", " ")  # which \w would take for a letter
    text, in_capitals = as_typed.upper(), set(re.findall(AMONG_WORDS, as_typed))
    sure = re.search(IN_A_LINK, text) or re.fullmatch(rf"({SPACED_CODE})\W*", text)
    found = [sure[1]] if sure else re.findall(AMONG_WORDS, text)
    # Words such as CHARACTER or AND THE WAY pass for codes, but lack dashes, digits and capitals.
    found.sort(key=lambda each: (each.count("-"), _digits(each), each in in_capitals), reverse=True)
    return [re.sub(r"\W", "", each) for each in found[:MOST_READINGS]]


def _digits(text: str) -> int:
    return sum(map(str.isdigit, text))
