"""Makes the people and things that tests need."""

import itertools
import threading

from django.db import connection
from django.test import Client

from content.models import Item, Subject
from members.models import Member, Visitor
from members.visitors import VISITOR_COOKIE, new_token, store, visitor_of, visitor_with_token
from voting import ballot

PASSWORD = "a long enough password"
_numbers = itertools.count(1)


def make_subject(name="Jokes", **fields):
    return Subject.objects.create(name=name, **fields)


def make_item(subject, title=None, body=None, **fields):
    number = next(_numbers)
    title = f"Joke {number}" if title is None else title
    body = f"Something funny happened, for the {number}th time." if body is None else body
    return Item.objects.create(subject=subject, title=title, body=body, **fields)


def make_member(name, **fields):
    return Member.objects.create_user(name, f"{name}@example.com", PASSWORD, **fields)


def make_visitor(**fields):
    return Visitor.objects.create(key=f"test:{new_token()}", **fields)


def vote(item, *values):
    """One vote at full weight for each value, each by a new visitor."""
    for value in values:
        ballot.cast(make_visitor(), item, value)


def client_of(member=None, **defaults):
    client = Client(**defaults)
    if member:
        client.force_login(member)
    return client


def downloaded(client):
    """The text of the file behind "Download my data"."""
    return client.get("/my-data/download/").getvalue().decode()


def visitor_behind(client, member=None):
    """The stored visitor that this client's requests belong to."""
    if member:
        return store(visitor_of(member))
    if VISITOR_COOKIE not in client.cookies:
        client.cookies[VISITOR_COOKIE] = new_token()
    return store(visitor_with_token(client.cookies[VISITOR_COOKIE].value))


def at_once(*calls):
    """Run each call in its own thread, all from the same moment, and return their results."""
    barrier = threading.Barrier(len(calls))
    results = [None] * len(calls)

    def run(position, call):
        barrier.wait()
        try:
            results[position] = call()
        except Exception as error:
            results[position] = error
        finally:
            connection.close()

    threads = [threading.Thread(target=run, args=pair) for pair in enumerate(calls)]
    for thread in threads:
        thread.start()
    for thread in threads:
        thread.join()
    for result in results:
        if isinstance(result, Exception):
            raise result
    return results
