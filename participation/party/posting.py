"""Posting a winning caption to the site."""

from django.core.exceptions import ValidationError
from django.db.models import QuerySet
from django.http import Http404

from content.display import item_or_404
from content.models import Item
from members.models import Member, Visitor
from participation.captions import drawing
from participation.captions.posting import GONE, post_caption
from participation.party.models import Caption


def postable_captions(visitor: Visitor) -> QuerySet[Caption]:
    return Caption.objects.filter(visitor=visitor.pk or 0, has_won=True).order_by("pk")


def post_party_caption(caption: Caption, member: Member) -> Item:
    """Raises ValidationError. Posting it again gives the same item."""
    try:
        picture = item_or_404(caption.round.item_id or 0)
    except Http404:
        raise ValidationError(GONE, code="gone") from None
    item = post_caption(picture, drawing.Caption.bar(caption.text), member).item
    Caption.objects.filter(pk=caption.pk).update(posted=item)
    return item
