from django import forms
from django.utils.translation import gettext_lazy as _

from content.comments.forms import TypedText
from participation.moderation.models import Reason

LONGEST_NOTE = 500


class ReportForm(forms.Form):
    reason = forms.ChoiceField(label=_("What is wrong?"), choices=Reason, widget=forms.RadioSelect)
    note = TypedText(
        label=_("Anything to add?"),
        required=False,
        max_length=LONGEST_NOTE,
        widget=forms.Textarea({"rows": 3}),
    )


class ReasonForm(forms.Form):
    reason = TypedText(
        label=_("Reason"),
        max_length=LONGEST_NOTE,
        error_messages={"required": _("Give a reason that its author can read.")},
    )


class BanForm(ReasonForm):
    void_votes = forms.BooleanField(
        label=_("Void their votes"),
        required=False,
        help_text=_("They leave every total and ranking."),
    )
    remove_posts = forms.BooleanField(
        label=_("Remove their items, comments and links"), required=False
    )
