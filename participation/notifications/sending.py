"""Posting to someone else's server, under the spider's limits on hosts and time."""

from directory.links.spider import fetching

SECONDS = 5
# The waits before the second and the third try.
RETRY_SECONDS = (60, 600)


class RefusedError(Exception):
    """Trying again would not help. The message holds no part of the URL, which is a secret."""


class UnavailableError(Exception):
    """It may work later."""


def post(url: str, body: bytes, headers: dict[str, str]) -> None:
    try:
        status = fetching.post(fetching.parse_web_url(url), body, headers, SECONDS)
    except fetching.NoResponseError as error:
        raise UnavailableError(f"The server could not be reached: {error}.") from None
    except (fetching.FailedError, fetching.SkippedError):
        raise RefusedError("The URL is not that of a public web server.") from None
    if status == 429 or status >= 500:
        raise UnavailableError(f"The server answered {status}.")
    if status >= 300:
        raise RefusedError(f"The server refused it with {status}.")
