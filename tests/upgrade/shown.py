"""What a device's pages show of all that it has stored. Each `shown.json` has this form."""

import re
from itertools import chain
from unittest.mock import ANY


def has_hints(page):
    if page.has("#again") and not page.has("#hints"):  # a loss does not show the switch
        return ANY
    return page.has("#hints[aria-pressed=true]")


def game(page):
    return {
        "board": page.board,
        "settings": [option["value"] for option in page.html.select("option[selected]")],
        "practice": page.has("#current"),
        "hints": has_hints(page),
        "continue": page.has("#continue"),
        "score": page.texts("#score dd"),
    }


def scores(history):
    """Added up by name, as the recorded releases did. The order is left out."""
    totals = {}
    for card in history.scores():
        title, *counts = re.split(r"(?<=[a-zA-Z]) (\d+)\b", re.sub(r" \(\d\)", "", card))
        words, numbers = [title, *counts[1::2]], list(map(int, counts[::2]))
        earlier = totals.get(tuple(words), [0, 0, 0])
        totals[tuple(words)] = [sum(pair) for pair in zip(earlier, numbers, strict=True)]
    return sorted(
        "{} {}{} {}{} {}".format(*chain(*zip(w, n, strict=False))) for w, n in totals.items()
    )


def record(visitor):
    history = visitor.open("/history/")
    return {
        "scores": scores(history),
        "skills": {
            bar["data-kind"]: f"{bar['data-right']} of {bar['data-asked']}"
            for bar in history.html.select("[data-kind]")
        },
        "learnt": {
            row["data-lesson"]: f"{row['data-done']} of {row['data-total']}"
            for row in visitor.open("/learn/").html.select("[data-lesson]")
            if row["data-lesson"] not in ("take", "send", "free", "ultimate-mistakes")  # are newer
        },
        **{f"{variant} games": csv(visitor, variant)[1:] for variant in ("classic", "ultimate")},
    }


def csv(visitor, variant="classic"):
    """As the recorded releases wrote it: with no spaces in the moves, and no column `resigned`."""
    rows = visitor.open(f"/history/games.csv?variant={variant}").response.text.splitlines()
    return [row.replace(" ", "").rpartition(",")[0] for row in rows]


def lesson(page):
    answer = page.html.select_one("[data-answer]")
    return {"board": page.board, "status": page.status, "answer": answer and answer["data-answer"]}


def answers(buttons):
    """Those that show an open request. The others have moved since."""
    return sorted(set(buttons) & {"accept", "decline", "withdraw", "decline-rematch"})


def player(shown):
    """As the recorded releases wrote it."""
    shown = re.sub(
        r"^(.) (You|Friend|Free seat)", lambda role: f"{role[1]} {role[2].lower()}", shown
    )
    return re.sub(r"^(.) you( .*)?$", r"\1\2 (you)", shown)


def room(page):
    return {
        "board": page.board,
        "status": page.status,
        "players": [player(each) for each in page.texts(".player dt")],
        "score": page.texts("#score dd"),
        "buttons": answers(button["value"] for button in page.html.select("#stage [name=do]")),
    }


def lobby(page):
    return {
        "rooms": sorted(link["href"] for link in page.html.select("#rooms a")),
        "name": page.html.select_one("[name=nickname]").get("value", ""),
    }


def device(visitor, lessons_begun):
    """Until a lesson is begun, its positions are picked anew each time."""
    rooms = lobby(visitor.open("/online/"))
    return {
        "language": visitor.open().html.html["lang"],
        "classic": game(visitor.open("/?lang=en")),
        "ultimate": game(visitor.open("/ultimate/?lang=en")),
        "record": record(visitor),
        "lessons": {name: lesson(visitor.open(f"/learn/{name}/")) for name in lessons_begun},
        "name": rooms["name"],
        "rooms": {url: room(visitor.open(f"{url}?lang=en")) for url in rooms["rooms"]},
    }


def puzzle(page):
    return {**lesson(page), "solved": page.has("[data-solved]")}


def device_since_format_4(visitor, lessons_begun, puzzles_begun):
    """The badge comes first, as a look at a room takes its news away."""
    badge, course = visitor.open("/privacy/").texts("#waiting b"), visitor.open("/learn/")
    linked = visitor.open("/history/move/").html.select("[data-device]")
    return {
        **device(visitor, lessons_begun),
        "badge": badge,
        "devices": [row["data-device"] for row in linked],
        "learnt": {
            row["data-lesson"]: f"{row['data-done']} of {row['data-total']}"
            for row in course.html.select("[data-lesson]")
        },
        "puzzles": {number: puzzle(visitor.open(f"/puzzle/{number}/")) for number in puzzles_begun},
        "streak": visitor.open("/puzzle/").html.select_one("[data-streak]")["data-streak"],
    }
