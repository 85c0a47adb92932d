import pytest
from django.template import engines
from django.template.loader import render_to_string
from django.utils import translation
from jinja2 import TemplateSyntaxError, UndefinedError
from markupsafe import Markup

from content.models import Subject
from runtime.templating.extraction import as_python
from runtime.templating.registry import template_global


def render(source, request=None, **context):
    return engines["jinja2"].from_string(source).render(context, request)


def cached_macro(parameters, body):
    source = f"{{% cached macro part({parameters}) %}}{body}{{% endmacro %}}"
    return engines["jinja2"].env.from_string(source).module.part


def test_a_misspelt_name_is_an_error_and_not_a_blank():
    with pytest.raises(UndefinedError, match="membre"):
        render("{{ membre }}", member="Maria")


def test_pages_escape_values_and_mail_does_not():
    assert render("{% trans %}Hi {{ name }}{% endtrans %}", name="<b>") == "Hi &lt;b&gt;"
    context = {"site_name": "A & B", "name": "O'Hara", "link": "https://example.org/?a=1&b=2"}
    letter = render_to_string("sharing/mail.txt", context)
    assert all(value in letter for value in context.values())


def test_a_views_names_win_over_those_of_every_page(rf, db):
    assert render("{{ preferences }}", rf.get("/"), preferences="mine") == "mine"


def test_two_apps_cannot_offer_one_name():
    def url():
        pass

    with pytest.raises(ValueError, match="url"):
        template_global(url)


def test_a_cached_macro_is_rendered_once_for_each_language_and_set_of_arguments():
    part = cached_macro("value", '{{ _("Topics") }} {{ value }}')
    assert part("a") is part("a")
    values = [part(value) for value in (1, True, 1.0, Markup("<b>"), "<b>")]
    assert values == [f"Topics {shown}" for shown in ("1", "True", "1.0", "<b>", "&lt;b&gt;")]
    with translation.override("el"):
        assert part("a") == "Θέματα a"


@pytest.mark.parametrize(
    ("body", "named"),
    [
        ("{{ member.username }}", "member"),
        ("{{ csrf_input }}", "csrf_input"),
        ("{% trans %}Hi {{ name }}{% endtrans %}", "name"),
        ("{% if value %}{% set member = 1 %}{% endif %}{{ member }}", "member"),
        ("{{ top_contributors(value) }}", "top_contributors"),
        ("{{ value|timesince }}", "timesince"),
        ("{{ value|random }}", "random"),
        ('{% include "parts/header.html" %}', "other templates"),
    ],
)
def test_a_cached_macro_that_sees_more_than_its_arguments_does_not_compile(body, named):
    with pytest.raises(TemplateSyntaxError, match=f"may not use {named}"):
        cached_macro("value", body)


@pytest.mark.parametrize("value", [Subject(pk=1), (1, (Subject(pk=1),)), [1], {"a": 1}])
def test_a_cached_macro_refuses_what_can_change(value):
    with pytest.raises(TypeError):
        cached_macro("value", "{{ value }}")(value=value)


def test_every_kind_of_message_is_extracted():
    source = """{{ _("One") }} {{ pgettext("verb", "Vote") }} {{ _(variable) }}
        {% trans count=n %}{{ count }} day{% pluralize %}{{ count }} days, 5%{% endtrans %}"""
    assert as_python(source).splitlines() == [
        "_('One',)",
        "pgettext('verb', 'Vote')",
        "ngettext('%(count)s day', '%(count)s days, 5%%')",
    ]
