from django.urls import path

from voting.syndication import feeds, robots, sitemaps

app_name = "syndication"
urlpatterns = [
    path("feeds/", feeds.index, name="feeds"),
    path("s/<str:slug>/new.atom", feeds.feed, {"best": False}, name="new"),
    path("s/<str:slug>/best.atom", feeds.feed, {"best": True}, name="best"),
    path("sitemap.xml", sitemaps.index, name="sitemap"),
    path("sitemap-pages.xml", sitemaps.pages, name="pages"),
    path("sitemap-items-<id:block>.xml", sitemaps.items, name="items"),
    path("sitemap-topics-<id:block>.xml", sitemaps.topics, name="topics"),
    path("robots.txt", robots.robots, name="robots"),
]
