from django import template

from participation.posting.contributors import top_contributors

register = template.Library()
register.simple_tag(top_contributors)
