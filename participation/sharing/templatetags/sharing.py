from django import template
from django.utils.html import format_html

from content.models import Item
from participation.sharing.previews import preview_of
from runtime.addresses import absolute_url

TAGS = """<meta name="description" content="{description}">
  <meta name="twitter:card" content="summary_large_image">
  <meta property="og:type" content="website">
  <meta property="og:site_name" content="{site}">
  <meta property="og:title" content="{title}">
  <meta property="og:description" content="{description}">
  <meta property="og:url" content="{origin}{path}">
  <meta property="og:image" content="{origin}{picture_path}">"""

register = template.Library()


@register.simple_tag(takes_context=True)
def link_preview(context: template.Context, item: Item) -> str:
    """Open Graph tags for the head of an item's page."""
    if not item.is_published:
        return ""
    return format_html(
        TAGS,
        site=context["site_settings"].name,
        origin=absolute_url(context["request"], "/").removesuffix("/"),
        path=item.get_absolute_url(),
        **vars(preview_of(item)),
    )
