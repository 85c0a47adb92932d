"""What makers and their friends do."""

from selectolax.lexbor import LexborHTMLParser


def ticked(page):
    return [box.attrs["value"] for box in LexborHTMLParser(page.text).css("[name=votes][checked]")]


def accept(client, link, name="Eleni"):
    return client.post(link, {"accept": "yes", "name": name}, follow=True)


def move(client, link, page, value):
    return client.post(link, {"step": page.context["step"], "value": value}, follow=True)


def answer(client, link, vote=lambda theirs: theirs, guess=lambda theirs: theirs):
    """Plays to the end, and returns the comparison."""
    page = accept(client, link)
    while "step" in page.context:
        choose = vote if page.context["is_voting"] else guess
        page = move(client, link, page, choose(page.context["round"].makers_vote))
    return page
