from django import template
from django.conf import settings
from django.http import HttpRequest

from games.web.i18n import seconds_until_midnight, with_language

register = template.Library()
register.simple_tag(seconds_until_midnight)


@register.simple_tag
def own_language_names() -> list[tuple[str, str]]:
    """Each language as it names itself; get_available_languages would translate the names."""
    return list(settings.LANGUAGES)


@register.simple_tag
def version() -> str:
    return str(settings.VERSION)


@register.simple_tag
def legal_url() -> str:
    return str(settings.LEGAL_URL)


@register.simple_tag
def arrival(request: HttpRequest) -> str:
    """How a press led to this page, if one did: a second tap may be on its way. See style.css."""
    came_from = request.headers.get("Referer", "")
    if not came_from:
        return ""
    return "redrawn" if came_from.split("/", 3)[3:] == [request.get_full_path()[1:]] else "arrived"


@register.simple_tag
def translations(request: HttpRequest) -> list[tuple[str, str]]:
    """This page's address in each language, for hreflang."""
    address = request.build_absolute_uri()
    named = [(code, with_language(address, code)) for code, _ in settings.LANGUAGES]
    return [*named, ("x-default", with_language(address, None))]
