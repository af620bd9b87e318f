"""What History should say of a list of games. It shares no code with the product.

A game is a dict: opponent, side, result, whether it `counts` (scored, and with no hints or Undo),
its `figures`, and in Ultimate the `reasons` for its mistakes. The oldest comes first.
"""

from fractions import Fraction

LEVELS = {
    "classic": ["beginner", "easy", "medium", "hard"],
    "ultimate": ["easy", "medium", "tricky", "tough", "hard", "master"],
}
# By the names in tests/review/test_reasons.py: the words, and the lesson.
WEAKNESSES = {
    "free": ("Gave a free choice", "free"),
    "sent": ("Sent them to a board to win", "send"),
    "passed": ("Passed up a board", "take"),
    "missed": ("Missed a forced win", "ultimate-mistakes"),
    "turned": ("Missed a forced win", "ultimate-mistakes"),
    "allowed": ("Allowed a forced win", "ultimate-mistakes"),
    "left": ("Let them line up two boards", "ultimate-mistakes"),
    "their two": ("Let them line up two boards", "ultimate-mistakes"),
    "our two": ("Did not line up two boards", "ultimate-mistakes"),
    "expected": ("Put a board at risk", "ultimate-mistakes"),
}


def rated(games):
    return [game for game in games if game["counts"] and game["figures"]]


def ladder(games, variant):
    """Whether each level is beaten, and the next."""
    results = [(g["opponent"], g["result"], g["side"]) for g in games if g["counts"]]
    beaten, following = {}, LEVELS[variant][0]
    for level, above in zip(LEVELS[variant], [*LEVELS[variant][1:], None], strict=True):
        beaten[level] = (level, "won", "X") in results or (level, "won", "O") in results
        if (variant, level) == ("classic", "hard"):
            beaten[level] |= (level, "drawn", "X") in results and (level, "drawn", "O") in results
        following = above if beaten[level] else following
    return beaten, following


def usual_opponent(games):
    latest = [game["opponent"] for game in rated(games)[::-1][:20]]
    return max(latest, key=latest.count, default=None)


def mean(values):
    return Fraction(sum(values), len(values))


def trend(games, opponent):
    """The figure, the games that it is of, how it compares, and how many games there are in all."""
    own = [game["figures"] for game in rated(games) if game["opponent"] == opponent][-50:]
    if not own:
        return None
    count = len(own) if len(own) < 10 else min(10, len(own) // 2)
    before, now = ([x for game in part for x in game] for part in (own[:-count], own[-count:]))
    if not before:
        return round(mean(now)), count, f"and {10 - count} more will show a trend", len(own)
    # With two groups, the square of Student's t is the F of an analysis of variance.
    both = before + now
    total = sum((x - mean(both)) ** 2 for x in both)
    between = sum(len(part) * (mean(part) - mean(both)) ** 2 for part in (before, now))
    gain = mean(now) - mean(before)
    is_clear = abs(gain) >= 3 and between * (len(both) - 2) >= 2.3**2 * (total - between)
    word = ("up" if gain > 0 else "down") if is_clear else "no clear change"
    comparison = f"{word} from {round(mean(before))}% in the {len(own) - count} before"
    return round(mean(now)), count, comparison, len(own)


def advice(games):
    """Each sentence that may be said of Ultimate, with its link."""
    reasons = [reason for game in rated(games)[-10:] for reason in game["reasons"]]
    named = [WEAKNESSES[reason] for reason in reasons if reason != "none"]
    most = max(map(named.count, named), default=0)
    return {
        (f"{words}: {most} of your last {len(reasons)} mistakes.", f"/learn/{lesson}/")
        for words, lesson in named
        if named.count((words, lesson)) == most and len(reasons) > 1
    }
