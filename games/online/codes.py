"""Room codes: hard to guess, easy to read aloud and to type."""

import re
import secrets
import unicodedata
from urllib.parse import unquote

# No look-alikes (0 O, 1 I L, 2 Z, 5 S, 8 B, G, U V). Nine of these 22 make 40.1 bits.
ALPHABET = "34679ACDEFHJKMNPQRTWXY"
LENGTH = 9
SPACED_CODE = rf"(?:[\W_]{{0,20}}[{ALPHABET}]){{{LENGTH}}}"


def generate() -> str:
    return "".join(secrets.choice(ALPHABET) for _ in range(LENGTH))


def grouped(code: str) -> str:
    return f"{code[:3]}-{code[3:6]}-{code[6:]}"


def parse(typed: str) -> str | None:
    """The code in what someone typed or pasted: any case, any separators, or a whole link."""
    text = unicodedata.normalize("NFKC", unquote(typed)).upper()
    # A link may stand among other words; a bare code must be all there is.
    found = re.search(rf"/G/({SPACED_CODE})\b", text) or re.fullmatch(rf"({SPACED_CODE})\W*", text)
    return re.sub(r"[\W_]", "", found[1]) if found else None
