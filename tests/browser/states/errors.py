"""Error pages, and requests that are refused."""

from tests.browser.states.registry import state

OLD = {"page-version": "1.0.0"}


@state
def not_found(new):
    return new().open("/nowhere/")


@state
def address_too_long(new):
    return new().open("/review/14253/" + "." * 5000)


@state
def cookies_missing(new):
    tab = new().open()
    tab.page.context.clear_cookies()
    tab.play(5).errors.clear()  # htmx logs the refusal
    return tab


@state
def page_of_an_old_version(new):
    tab = new().open()
    tab.page.route("**/", lambda route: route.continue_(headers=route.request.headers | OLD))
    tab.play(5).errors.clear()  # htmx logs the refusal
    return tab
