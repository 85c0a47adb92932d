"""What every part of the JSON API shares."""

from typing import Annotated, Any

from django.forms import BaseForm
from ninja import Field, Schema
from pydantic import BeforeValidator

from runtime.converters import LARGEST_ID
from runtime.refusals import Refusal


def _whole(number: object) -> object:
    return int(number) if isinstance(number, float) and number.is_integer() else number


Id = Annotated[int, Field(ge=1, le=LARGEST_ID)]
# For a strict field in a body: JSON has one kind of number, so 7.0 is 7, though "7" is not.
WHOLE = BeforeValidator(_whole)


class Problem(Schema):
    detail: str


PROBLEMS = frozenset({400, 401, 403, 404, 422, 429})


def cleaned(form: BaseForm) -> dict[str, Any]:
    """Check a request with the form that a page uses, so that both have the same rules."""
    if not form.is_valid():
        faults = (f"{name}: {errors[0]}" for name, errors in form.errors.items())
        raise Refusal("; ".join(faults), status=422)
    return form.cleaned_data


class Paging(Schema):
    page: int = Field(1, ge=1, le=1_000_000)
    size: int = Field(20, ge=1, le=100)

    @property
    def window(self) -> slice:
        return slice((self.page - 1) * self.size, self.page * self.size)

    def of(self, results: object, count: int) -> dict[str, Any]:
        """A `Paged` reply, from the results in the window and the count of them all."""
        next_page = self.page + 1 if self.page * self.size < count else None
        return {"count": count, "next_page": next_page, "results": results}


class Paged(Schema):
    """Subclasses add `results`."""

    count: int
    next_page: int | None
