import unicodedata
from typing import Any

from django import forms
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from content.comments.writing import PER_DAY

LONGEST_COMMENT = 2000


class TypedText(forms.CharField):
    """Counts a line break as one character, as browsers do, and treats invisible text as empty."""

    def to_python(self, value: Any) -> str:
        text = (super().to_python(value) or "").replace("\r\n", "\n")
        is_visible = any(unicodedata.category(character)[0] not in "CZ" for character in text)
        return text if is_visible else ""


class CommentForm(forms.Form):
    text = TypedText(
        label=_("Your comment"), max_length=LONGEST_COMMENT, widget=forms.Textarea({"rows": 4})
    )

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["text"].help_text = gettext(
            "Plain text, up to %(characters)d characters and %(comments)d comments a day. "
            "Write @ and a name to call a member over."
        ) % {"characters": LONGEST_COMMENT, "comments": PER_DAY.count}
