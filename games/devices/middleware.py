from django.conf import settings
from django.contrib import messages
from django.urls import reverse
from django.utils.deprecation import MiddlewareMixin
from django.utils.html import format_html
from django.utils.translation import gettext as _

from games.players.saving import PlayerRequest, is_a_visit


class AnnounceSignOut(MiddlewareMixin):
    """Tells a device that was signed out from elsewhere. Once, as the reply replaces its token."""

    def process_view(self, request: PlayerRequest, *view: object) -> None:
        has_token = settings.SESSION_COOKIE_NAME in request.COOKIES
        if has_token and is_a_visit(request) and request.session.was_revoked:
            news, link = _("This device was signed out."), _("Link it again")
            notice = format_html('{} <a href="{}">{}</a>', news, reverse("devices"), link)
            messages.warning(request, notice)
            request.session.modified = True
