from django.core.paginator import Paginator
from django.http import HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_safe

from content.display import item_or_404, items_for
from content.search.finding import LONGEST_QUERY, find_items, problem_with_query
from content.subjects import all_subjects, subject_or_404
from content.visibility import is_veiled, with_subject_shown
from directory.search.links import find_links
from directory.search.relatives import DEFAULT, rarest_words_of, relatives_of
from directory.search.topics import find_topics
from directory.topics import topic_paths
from members.visitors import Request
from recommend.matching.highlight import highlight
from recommend.matching.matchers import MATCHERS
from runtime.client_ips import client_key

PAGE_SIZE = 12
EXCERPT_LENGTH = 240

# The classic choices: each on the title, and on title and content.
STYLES = (
    (_("Normal"), "TTBasic", "TCBasic"),
    (_("Fuzzy"), "TTSoundex", "TCSoundex"),
    (_("Minimize Difference"), "TTLevenshtein", "CCLevenshtein"),
)


@require_safe
def search(request: Request) -> HttpResponse:
    query, slug = request.GET.get("q", "").strip(), request.GET.get("subject")
    subject = subject_or_404(slug) if slug else None
    preferences = with_subject_shown(request.visitor.preferences, subject.pk if subject else None)
    results = find_items(query, subject, preferences)
    page = Paginator(results.ids, PAGE_SIZE).get_page(request.GET.get("page"))
    terms = frozenset(results.terms)
    hits = [
        {
            "item": item,
            "title": highlight(item.title, terms),
            "excerpt": highlight(item.content, terms, EXCERPT_LENGTH),
            "source": highlight(item.source, terms),
        }
        for item in items_for(list(page), preferences)
    ]
    # Topics and links belong to no subject.
    is_wide = subject is None and page.number == 1
    topics = find_topics(query, preferences) if is_wide else []
    paths = topic_paths([topic.pk for topic in topics], local=True)
    context = {
        "topics": [(topic, paths.get(topic.pk, topic)) for topic in topics],
        "links": find_links(query, preferences) if is_wide else [],
        "query": query[:LONGEST_QUERY],
        "longest_query": LONGEST_QUERY,
        "objection": problem_with_query(query),
        "subject": subject,
        "subjects": all_subjects(),
        "results": results,
        "page": page,
        "hits": hits,
        "preferences": preferences,
    }
    return render(request, "search/results.html", context)


@require_safe
def related(request: Request, item_id: int) -> HttpResponse:
    item, preferences = item_or_404(item_id, request.member), request.visitor.preferences
    method = request.GET.get("method") or DEFAULT
    veiled = is_veiled(item, preferences)
    context = {
        "item": item,
        "veiled": veiled,
        "method": method,
        "styles": STYLES,
        "matchers": MATCHERS,
        "relatives": relatives_of(item, method, preferences, client_key(request)),
        "rarest_words": [] if veiled else rarest_words_of(item),
    }
    return render(request, "search/related.html", context)
