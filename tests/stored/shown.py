"""What a device's pages show of all that it has stored. `v3/shown.json` has this form."""


def game(page):
    return {
        "board": page.board,
        "settings": [option["value"] for option in page.html.select("option[selected]")],
        "practice": page.has("#current"),
        "hints": page.has("#hints[aria-pressed=true]"),
        "continue": page.has("#continue"),
        "score": page.texts("#score dd"),
    }


def record(visitor):
    history = visitor.open("/history/")
    return {
        "scores": history.texts(".scores .card"),
        "skills": {
            bar["data-kind"]: f"{bar['data-right']} of {bar['data-asked']}"
            for bar in history.html.select("[data-kind]")
        },
        "learnt": {
            row["data-lesson"]: f"{row['data-done']} of {row['data-total']}"
            for row in visitor.open("/learn/").html.select("[data-lesson]")
        },
        **{
            f"{variant} games": visitor.open(
                "/history/games.csv", params={"variant": variant}
            ).response.text.splitlines()[1:]
            for variant in ("classic", "ultimate")
        },
    }


def lesson(page):
    answer = page.html.select_one("[data-answer]")
    return {"board": page.board, "status": page.status, "answer": answer and answer["data-answer"]}


def room(page):
    return {
        "board": page.board,
        "status": page.status,
        "players": page.texts(".player dt"),
        "score": page.texts("#score dd"),
        "buttons": [button["value"] for button in page.html.select("#stage [name=do]")],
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
