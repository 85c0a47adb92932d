from datetime import datetime
from typing import Any

from ninja import Field, Query, Router, Schema

from content.comments.forms import CommentForm
from content.comments.models import Comment
from content.comments.writing import add_comment
from content.display import item_or_404
from content.visibility import is_veiled
from members.api_auth import MEMBERS, MemberRequest
from members.visitors import Request
from runtime.api import PROBLEMS, Id, Paged, Paging, Problem, cleaned

router = Router(tags=["comments"])


class CommentIn(Schema):
    text: str


class CommentOut(Schema):
    id: int
    author: str
    text: str = Field(description="Empty if your preferences veil the item.")
    status: str = Field(description="Such as `published`, or `waiting` for a moderator.")
    posted: datetime


class CommentPage(Paged):
    results: list[CommentOut]


@router.get("/items/{item_id}/comments", response={200: CommentPage, PROBLEMS: Problem})
def comments(request: Request, item_id: Id, paging: Query[Paging]) -> dict[str, Any]:
    """An item's comments, oldest first."""
    item = item_or_404(item_id, request.member)
    veiled = is_veiled(item, request.visitor.preferences)
    found = Comment.objects.on(item).visible_to(request.member)
    page = found.select_related("author").order_by("pk")[paging.window]
    return paging.of([_describe(comment, veiled=veiled) for comment in page], found.count())


@router.post(
    "/items/{item_id}/comments",
    response={200: CommentOut, PROBLEMS | {409}: Problem},
    auth=MEMBERS,
)
def comment(request: MemberRequest, item_id: Id, typed: CommentIn) -> dict[str, Any]:
    """Write a comment. The same words sent twice in a row make one."""
    item = item_or_404(item_id, request.member)
    text = cleaned(CommentForm({"text": typed.text}))["text"]
    return _describe(add_comment(item, request.member, text), veiled=False)


def _describe(comment: Comment, *, veiled: bool) -> dict[str, Any]:
    return {
        "id": comment.pk,
        "author": comment.author.username,
        "text": "" if veiled else comment.text,
        "status": comment.status,
        "posted": comment.created,
    }
