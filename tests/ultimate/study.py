"""Reading a review or an analysis board."""


def reviewed(visitor, moves, query=""):
    return visitor.open(f"/ultimate/review/{moves}/?{query}")


def explored(visitor, moves, query=""):
    return visitor.open(f"/ultimate/explore/{moves}/?{query}".replace("//", "/"))


def entries(page):
    return {int(each["data-move"]): each for each in page.html.select("[data-move]")}


def stars(page):
    return [each["id"][-2:] for each in page.html.select("[id^=square-][data-star]")]


def line(page):
    """The numbered marks, in order, each as its mark and its square."""
    marks = sorted(page.html.select("#board .coming"), key=lambda each: int(each.small.text))
    return [(each["class"][-1], each.parent["id"][-2:]) for each in marks]
