from django import forms
from django.http import QueryDict
from django.utils.translation import gettext as _

from games.web.refusals import OLD_PAGE, RefusalError, valid_or_refuse


class BringForm(forms.Form):
    # How many games the preview said would go.
    going = forms.IntegerField(error_messages={"required": OLD_PAGE, "invalid": OLD_PAGE})


def require_agreement(data: QueryDict, going: int) -> None:
    """Raises RefusalError."""
    if going > valid_or_refuse(BringForm(data))["going"]:
        raise RefusalError(_("More games would go than that page said. Please look again."))
