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


def accuracies(visitor, moves, query=""):
    figures = reviewed(visitor, moves, query).html.select("[data-accuracy]")
    return {each["data-side"]: int(each["data-accuracy"]) for each in figures}


def findings(ending):
    """The request that an ending's script makes."""
    return ending.visitor.open(ending.html.select_one("[data-review]")["data-review"], htmx=True)
