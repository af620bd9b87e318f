"""A browser's PushSubscription, as push/push.js posts it."""

from http import HTTPStatus

from django import forms
from django.contrib import messages
from django.db.models import Q
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.urls import reverse
from django.utils.http import urlsafe_base64_decode
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from django.views.decorators.http import require_POST, require_safe

from games.players.saving import PlayerRequest, retry_on_conflict, saving
from games.push.models import MAX_ENDPOINT_LENGTH, Subscription, allowed_origin, subscription_of
from games.web import error_pages
from games.web.http import see_other


class SubscriptionForm(forms.Form):
    endpoint = forms.CharField(max_length=MAX_ENDPOINT_LENGTH)
    p256dh = forms.RegexField(r"\A[A-Za-z0-9_-]{87}=?\Z")  # 65 bytes
    auth = forms.RegexField(r"\A[A-Za-z0-9_-]{22}(==)?\Z")  # 16 bytes

    refusal = gettext_lazy("This browser’s notices do not work with this site.")

    def clean_endpoint(self) -> str:
        endpoint: str = self.cleaned_data["endpoint"]
        if not allowed_origin(endpoint):
            raise forms.ValidationError(self.refusal)
        return endpoint

    def clean_p256dh(self) -> bytes:
        from games.push.webpush import is_public_key

        key = urlsafe_base64_decode(self.cleaned_data["p256dh"])
        if not is_public_key(key):
            raise forms.ValidationError(self.refusal)
        return key

    def clean_auth(self) -> bytes:
        return urlsafe_base64_decode(self.cleaned_data["auth"])


@require_safe
def worker(request: HttpRequest) -> HttpResponse:
    """The service worker. It is no static file, as its address must outlast upgrades."""
    return render(request, "push/worker.js", content_type="text/javascript")


@require_safe
def status(request: PlayerRequest) -> HttpResponse:
    return JsonResponse({"subscribed": subscription_of(request).exists()})


@require_safe
def key(request: HttpRequest) -> HttpResponse:
    from games.push.webpush import public_key, site_key

    return JsonResponse({"key": public_key(site_key())})


@require_POST
@retry_on_conflict
def subscribe(request: PlayerRequest) -> HttpResponse:
    form = SubscriptionForm(request.POST)
    if not request.session.has_player:
        return error_pages.show(request, 403, _("Not allowed"), _("This device is signed out."))
    if not form.is_valid():
        return error_pages.show(request, 422, _("That did not work"), str(form.refusal))
    device, posted = request.session.device, form.cleaned_data
    with saving(request):
        # A browser's address may still be on the row of whoever used it before.
        Subscription.objects.filter(Q(device=device) | Q(endpoint=posted["endpoint"])).delete()
        Subscription.objects.create(device=device, language=request.LANGUAGE_CODE, **posted)
    return HttpResponse(status=HTTPStatus.NO_CONTENT)


@require_POST
def unsubscribe(request: PlayerRequest, device: int) -> HttpResponse:
    Subscription.objects.filter(device=device, device__player=request.session.player.id).delete()
    messages.success(request, _("That device gets no more notices."))
    return see_other(reverse("devices"))
