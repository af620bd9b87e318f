"""A browser's PushSubscription, as push/push.js posts it."""

from django import forms
from django.utils.http import urlsafe_base64_decode
from django.utils.translation import gettext_lazy as _

from games.push.models import MAX_ENDPOINT_LENGTH, allowed_origin


class SubscriptionForm(forms.Form):
    endpoint = forms.CharField(max_length=MAX_ENDPOINT_LENGTH)
    p256dh = forms.RegexField(r"\A[A-Za-z0-9_-]{87}=?\Z")  # 65 bytes
    auth = forms.RegexField(r"\A[A-Za-z0-9_-]{22}(==)?\Z")  # 16 bytes

    refusal = _("This browser’s notices do not work with this site.")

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
