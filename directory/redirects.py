"""The id of a merged topic leads to the topic that took it in."""

from django.http import Http404

from directory.models import Topic, TopicRedirect


def current_topic(topic_id: int) -> Topic | None:
    while (topic := Topic.objects.filter(pk=topic_id).first()) is None:
        if (redirect := TopicRedirect.objects.filter(pk=topic_id).first()) is None:
            return None
        topic_id = redirect.target_id
    return topic


def topic_or_404(topic_id: int) -> Topic:
    """A page should redirect if this topic's id is not the one that was asked for."""
    if topic := current_topic(topic_id):
        return topic
    raise Http404


def all_redirects() -> dict[int, int]:
    """For each merged topic's id, that of the topic in which it has ended up."""
    onward = dict(TopicRedirect.objects.values_list("pk", "target_id"))
    for topic_id in onward:
        while onward[topic_id] in onward:
            onward[topic_id] = onward[onward[topic_id]]
    return onward
