"""Which member an imported post belongs to."""

from collections.abc import Iterable

from django.db import transaction
from django.db.models import Exists, OuterRef, Q
from django.utils.crypto import salted_hmac
from django.utils.translation import gettext as _

from chatfiles import Author
from content.comments.models import Comment
from content.models import Item
from members.models import Member
from members.unclaimed import create_unclaimed
from participation.accounts.erasure import erase_member
from participation.imports.models import AuthorSecret, ImportedAuthor
from recommend.text import fold
from runtime.configuration import ONLY_ROW
from runtime.refusals import Refusal
from voting.amending import remove_votes
from voting.models import Vote

NAMED = "name:"
CLOSED = "its author was erased or banned"


def named_author(name: str) -> Author | None:
    """An uploader whom the operator names. Unlike a chat's author, they may be a member already."""
    name = " ".join(name.split())
    return Author(NAMED + fold(name), name) if name else None


def existing_member(author: Author) -> Member | None:
    return Member.objects.named(author.name).first() if author.key.startswith(NAMED) else None


def closed_among(authors: Iterable[Author | None]) -> set[Author]:
    """Those who were erased or banned."""
    closed = ImportedAuthor.objects.filter(Q(member=None) | Q(member__is_active=False))
    if not (keys := set(closed.values_list("key", flat=True))):
        return set()
    return {author for author, key in _stored_keys(authors).items() if key in keys}


def member_ids(authors: Iterable[Author | None]) -> dict[Author, int]:
    """Makes unclaimed members of new authors, and leaves out those who were erased or banned.

    Call it in the transaction that adds their posts.
    """
    keys = _stored_keys(authors)
    rows = ImportedAuthor.objects.filter(key__in=keys.values()).select_related("member")
    members = {row.key: row.member for row in rows}
    for author, key in keys.items():
        if members.get(key):
            continue
        if member := existing_member(author):
            members[key] = member
        elif key not in members:
            members[key] = create_unclaimed(author.name)
            ImportedAuthor.objects.create(key=key, member=members[key])
    found = ((author, members[key]) for author, key in keys.items())
    return {author: member.pk for author, member in found if member and member.is_active}


@transaction.atomic
def hand_over(unclaimed: Member, member: Member) -> None:
    """Give an author's posts, and those of later exports, to someone who has an account."""
    waiting = Member.objects.filter(pk=unclaimed.pk, is_unclaimed=True, is_active=True)
    if member.pk == unclaimed.pk or not waiting.select_for_update(no_key=True).first():
        raise Refusal(_("This name has been claimed already."), status=409)
    remove_votes(Vote.objects.filter(visitor__member=member, item__uploader=unclaimed))
    ImportedAuthor.objects.filter(member=unclaimed).update(member=member)
    Comment.objects.filter(author=unclaimed).update(author=member)
    Item.objects.filter(uploader=unclaimed).change(uploader=member)
    erase_member(unclaimed)


def delete_authors_without_posts() -> None:
    """Unlike an erased author, they come back with the next import."""
    idle = Member.objects.filter(
        Exists(ImportedAuthor.objects.filter(member=OuterRef("pk"))),
        ~Exists(Item.objects.filter(uploader=OuterRef("pk"))),
        ~Exists(Comment.objects.filter(author=OuterRef("pk"))),
        is_unclaimed=True,
        is_active=True,
    )
    for member_id in list(idle.values_list("pk", flat=True)):
        with transaction.atomic():
            if member := idle.filter(pk=member_id).select_for_update().first():
                ImportedAuthor.objects.filter(member=member).delete()
                erase_member(member)


def _stored_keys(authors: Iterable[Author | None]) -> dict[Author, str]:
    if not (distinct := dict.fromkeys(filter(None, authors))):
        return {}
    secret = AuthorSecret.objects.get_or_create(pk=ONLY_ROW)[0].value
    return {author: _keyed_hash(author.key, secret) for author in distinct}


def _keyed_hash(identifier: str, secret: str) -> str:
    text = identifier.encode(errors="replace")
    return salted_hmac("author", text, secret, algorithm="sha256").hexdigest()[:32]
