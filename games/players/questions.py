"""A Yes agrees only to what its question said, so the form carries a fingerprint of that."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext_lazy as _

from games.players import tokens
from games.players.models import Player
from games.web.http import see_other

ASK_AGAIN = _("Something has changed since you were asked. Please check again.")


def fingerprint(player: Player, *said: object) -> str:
    """With the devices, as linking changes whose games they are even where the id stays."""
    devices = sorted(player.devices.values_list("id", flat=True))
    return tokens.digest(repr([devices and player.id, devices, said]))


def ask_again(request: HttpRequest) -> HttpResponse:
    messages.error(request, ASK_AGAIN)
    return see_other(request.get_full_path())
