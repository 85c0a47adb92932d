from markupsafe import Markup

from recommend.matching.highlight import Piece
from runtime.templating.registry import template_filter

MARK = Markup("<mark>{}</mark>")


@template_filter
def marked(pieces: list[Piece]) -> Markup:
    return Markup().join(MARK.format(text) if is_match else text for text, is_match in pieces)
