from typing import Any

from django.core.exceptions import ValidationError
from django.http import JsonResponse
from django.utils.translation import gettext as _
from ninja import Field, File, Form, Router, Schema, UploadedFile

from content.media.intake import SITE_FAULTS
from content.schemas import ItemOut, describe
from members.api_auth import MEMBERS, MemberRequest
from participation.posting.adding import LikelyRepostError, add_item
from participation.posting.forms import AddForm
from participation.posting.receiving import refusal_of_file
from runtime.api import PROBLEMS, Problem, cleaned
from runtime.refusals import Refusal

STATUS_OF_CODE = {"rate": 429, "duplicate": 409} | dict.fromkeys(SITE_FAULTS, 503)

router = Router(tags=["posting"], auth=MEMBERS)


class UploadIn(Schema):
    subject: str
    title: str = ""
    body: str = Field("", description="The joke, or a file's caption.")
    description: str = ""
    source: str = ""
    topic: int | None = None
    mature: bool = False
    anyway: bool = Field(False, description="Post it even if it looks like a repost.")


class UploadOut(ItemOut):
    status: str = Field(description="Such as `published`, or `waiting` for a moderator.")
    duplicate: bool = Field(description="The very same item was there, so nothing was added.")


class UploadProblem(Problem):
    originals: list[int] = Field([], description="The items that it seems to repeat.")


@router.post(
    "/uploads",
    response={200: UploadOut, 409: UploadProblem, PROBLEMS | {503}: Problem},
)
def upload(
    request: MemberRequest, fields: Form[UploadIn], file: File[UploadedFile | None] = None
) -> dict[str, Any] | JsonResponse:
    """Post a text or one file."""
    form = AddForm(fields.model_dump())
    cleaned(form)
    if len(request.FILES.getlist("file")) > 1:
        raise Refusal(_("Send one file at a time."), status=422)
    try:
        if refusal := refusal_of_file(request):
            raise refusal
        item, duplicate = add_item(form, request.member, file.file if file else None)
    except ValidationError as error:
        raise Refusal(error.messages[0], status=STATUS_OF_CODE.get(error.code or "", 422)) from None
    except LikelyRepostError as repost:
        detail = _("It looks like a repost. If it is not, send it again with anyway=true.")
        originals = [item.pk for item in repost.originals]
        return JsonResponse({"detail": detail, "originals": originals}, status=409)
    described = describe(item, request.visitor.preferences)
    return described | {"status": item.status, "duplicate": duplicate}
