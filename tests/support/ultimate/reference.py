"""Ultimate's rules over a game's digits, to check pages against. It shares no code with them."""

ROWS = {
    "the top row": ["123"],
    "the middle row": ["456"],
    "the bottom row": ["789"],
    "the left column": ["147"],
    "the middle column": ["258"],
    "the right column": ["369"],
    "the diagonal": ["159", "357"],
}
NAMES = [
    f"{row} {column}"
    for row in ("top", "middle", "bottom")
    for column in ("left", "centre", "right")
]
PLACES = dict(
    zip("123456789", [name.replace("middle centre", "centre") for name in NAMES], strict=True)
)


def split(moves):
    return [moves[start : start + 2] for start in range(0, len(moves), 2)]


def marks(moves):
    return {square: "XO"[number % 2] for number, square in enumerate(split(moves))}


def rows_of(owners):
    """Each full row among nine places, as its owner and its name."""
    return [
        (owners[a], name)
        for name, lines in ROWS.items()
        for a, b, c in lines
        if owners.get(a) and owners[a] == owners.get(b) == owners.get(c)
    ]


def won_boards(moves):
    taken = marks(moves)
    rows = {b: rows_of({p: taken.get(b + p) for p in PLACES}) for b in PLACES}
    return {board: found[0][0] for board, found in rows.items() if found}


def closed_boards(moves):
    boards = [square[0] for square in split(moves)]
    return {*won_boards(moves), *(board for board in PLACES if boards.count(board) == 9)}


def winner(moves):
    return next((mark for mark, _ in rows_of(won_boards(moves))), None)


def open_boards(moves):
    still_open = set() if winner(moves) else set(PLACES) - closed_boards(moves)
    return still_open & set(moves[-1:]) or still_open


def legal(moves):
    return sorted(
        {board + place for board in open_boards(moves) for place in PLACES} - {*split(moves)}
    )


def random_game(rng, length=81):
    moves = ""
    while len(moves) < 2 * length and (choices := legal(moves)):
        moves += rng.choice(choices)
    return moves


def best_result(moves, known):
    """The winner under best play, or None, by trying everything. `known` is a cache."""
    key = frozenset(marks(moves).items()), moves[-1]
    if key not in known:
        mover, results = "XO"[len(moves) // 2 % 2], set()
        for square in legal(moves):
            results.add(best_result(moves + square, known))
            if mover in results:
                break
        ranked = [each for each in (mover, None, *results) if each in results]
        known[key] = ranked[0] if ranked else winner(moves)
    return known[key]


def open_squares(moves):
    still_open = set(PLACES) - closed_boards(moves)
    return 9 * len(still_open) - sum(square[0] in still_open for square in split(moves))


def takes_board(moves, square):
    return square[0] in won_boards(moves + square)


def obedient(lesson, moves):
    """The squares that obey a lesson's rule."""
    obeys = {
        "take": lambda square: takes_board(moves, square),
        "send": lambda square: (
            not any(takes_board(moves + square, s) for s in legal(moves + square))
        ),
        "free": lambda square: square[1] not in closed_boards(moves + square),
    }
    return list(filter(obeys[lesson], legal(moves)))
