from functools import lru_cache

import segno

from participation.party.guests import FACES
from runtime.templating.registry import pure, template_global

COLOURS = 7


@template_global
@lru_cache(maxsize=64)
def party_qr_code(link: str) -> str:
    """An SVG picture as a data URL."""
    return str(segno.make_qr(link, error="m").svg_data_uri(border=3, light="#fff", omitsize=True))


@template_global
@pure
def party_colour(face: str) -> int:
    return FACES.index(face) % COLOURS if face in FACES else 0
