"""One visitor's way through one edition, as it stands."""

from dataclasses import dataclass
from datetime import timedelta

from django.utils import timezone

from content.fixed_lists import current_items
from content.models import Item
from content.visibility import is_veiled
from members.models import SiteSettings, Visitor
from voting.daily.models import Answer, Completion, Edition, Question
from voting.daily.progress import DAY
from voting.daily.scoring import MOST_POINTS, Grade, grade_of, points_for
from voting.history import history_of

# For someone who is still reading the first item at midnight.
GRACE = timedelta(hours=1)
WAITING, SKIPPED, KNOWN = "⏳", "⬜", "👀"


@dataclass
class Round:
    question: Question
    # None if it was removed or deleted.
    item: Item | None
    is_hidden: bool
    is_own: bool
    # Their vote as it is now, however it was cast.
    vote: int | None
    answer: Answer | None

    @property
    def shown_item(self) -> Item | None:
        return None if self.is_hidden else self.item

    @property
    def is_played(self) -> bool:
        return self.answer is not None and self.answer.guess is not None

    @property
    def is_left(self) -> bool:
        return self.shown_item is not None and not self.is_played

    @property
    def takes_vote(self) -> bool:
        return not self.is_own and self.vote is None

    @property
    def pending_vote(self) -> int | None:
        return self.answer.value if self.answer and self.takes_vote else None

    @property
    def is_waiting(self) -> bool:
        """Whether the guess waits for a crowd."""
        return self.is_played and self.points is None and self.item is not None

    @property
    def points(self) -> int | None:
        if not self.answer or self.answer.guess is None or self.answer.average is None:
            return None
        return points_for(self.answer.guess, self.answer.average)

    @property
    def freddys_points(self) -> int | None:
        if not self.answer or self.answer.average is None:
            return None
        return points_for(self.question.freddys_guess, self.answer.average)

    @property
    def grade(self) -> Grade | None:
        return None if self.points is None else grade_of(self.points)

    @property
    def state(self) -> str:
        if self.is_played:
            return self.grade.name if self.grade else "done"
        return "left" if self.is_left else "skipped"

    @property
    def symbol(self) -> str:
        return self.grade.symbol if self.grade else WAITING if self.is_waiting else SKIPPED


class Play:
    def __init__(self, edition: Edition, visitor: Visitor) -> None:
        self.edition, self.visitor = edition, visitor
        questions = list(edition.questions.all())
        theirs = Answer.objects.filter(visitor=visitor.pk or 0, question__in=questions)
        answers = {answer.question_id: answer for answer in theirs}
        items, history = current_items([each.item_id for each in questions]), history_of(visitor)
        self.rounds = [
            Round(
                question,
                item,
                is_hidden=item is not None and is_veiled(item, visitor.preferences),
                is_own=item is not None and item.uploader_id == (visitor.member_id or 0),
                vote=history.value_for(item.pk) if item else None,
                answer=answers.get(question.pk),
            )
            for question, item in zip(questions, items, strict=True)
        ]
        completion = Completion.objects.filter(visitor=visitor.pk or 0, edition=edition)
        self.is_complete = completion.exists()

    @property
    def is_open(self) -> bool:
        """Whoever has begun may finish it on the next day."""
        site = SiteSettings.current()
        if any(each.answer for each in self.rounds):
            return not self.is_complete and self.edition.day >= site.today() - DAY
        return timezone.now() < site.midnight(self.edition.day + DAY) + GRACE

    @property
    def next_round(self) -> Round | None:
        return next((each for each in self.rounds if each.is_left), None) if self.is_open else None

    @property
    def played(self) -> list[Round]:
        return [each for each in self.rounds if each.is_played]

    @property
    def points(self) -> int:
        return sum(each.points or 0 for each in self.rounds)

    @property
    def freddys_points(self) -> int:
        """On the same rounds as the visitor's."""
        return sum(each.freddys_points or 0 for each in self.rounds)

    @property
    def possible_points(self) -> int:
        return MOST_POINTS * sum(each.points is not None for each in self.rounds)

    @property
    def known_count(self) -> int:
        return sum(each.answer.was_known for each in self.played if each.answer)

    @property
    def waiting_count(self) -> int:
        return sum(each.is_waiting for each in self.rounds)

    @property
    def states(self) -> list[str]:
        return [each.state for each in self.rounds]
