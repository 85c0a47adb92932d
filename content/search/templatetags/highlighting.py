from html import escape

from django import template
from django.utils.safestring import SafeString

from recommend.matching.highlight import Piece

register = template.Library()


@register.filter
def marked(pieces: list[Piece]) -> SafeString:
    return SafeString(
        "".join(
            f"<mark>{escape(text)}</mark>" if is_match else escape(text)
            for text, is_match in pieces
        )
    )
