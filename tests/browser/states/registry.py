"""How a state is registered."""

STATES = {}


def state(reach):
    STATES[reach.__name__] = reach
    return reach


def click(tab, selector):
    return tab.click(tab.page.locator(selector).first)
