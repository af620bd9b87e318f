from unicodedata import normalize


def plain_signs(typed: str) -> str:
    """With wide and styled letters and digits as ordinary ones.

    Sign by sign, as normalising a whole run of accents takes quadratic time.
    """
    return typed.translate({ord(sign): normalize("NFKC", sign) for sign in set(typed)})
