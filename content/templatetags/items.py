from django import template

from content.display import title_for

register = template.Library()
register.filter(title_for)
