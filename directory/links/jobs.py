from contextlib import suppress

from directory.links.models import CrawlSettings
from runtime.jobs import job


@job(lane="crawl", every=900)
def keep_crawling() -> None:
    """Only while the admin's switch is on. Any change to the settings ends the present crawl."""
    settings = CrawlSettings.current()
    if not settings.enabled:
        return
    from directory.links.crawling import AlreadyCrawlingError, Crawl

    with suppress(AlreadyCrawlingError):
        for _ in Crawl(settings).visits(lambda: CrawlSettings.current() is settings):
            pass
