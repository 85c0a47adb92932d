"""Each visitor's naive Bayes model, stored in the database and updated by what changed.

It catches up when it is next needed, so a vote pays for it only if naive Bayes picks the next item.
"""

from contextlib import suppress

from django.db import IntegrityError

from members.models import Visitor
from recommend.taste.naive_bayes import UserModel
from runtime.outages import unless_outage
from voting.taste.models import BayesModel, TasteSettings
from voting.taste.reading import read_texts, votes_of


def user_model(visitor: Visitor, *, forgets: bool = False) -> UserModel:
    if not visitor.vote_revision:
        return UserModel()
    stored = BayesModel.objects.filter(visitor=visitor, forgets=forgets).values_list("contents")
    model = next((UserModel(**contents) for (contents,) in stored), UserModel())
    maturity = TasteSettings.current().maturity
    if model.catch_up(votes_of(visitor), read_texts, maturity, forgets=forgets):
        # A model lists what it has learned, so whichever of two racing writes wins is sound.
        with unless_outage(), suppress(IntegrityError):  # The visitor was erased meanwhile.
            BayesModel.objects.bulk_create(
                [BayesModel(visitor=visitor, forgets=forgets, contents=vars(model))],
                update_conflicts=True,
                unique_fields=["visitor", "forgets"],
                update_fields=["contents"],
            )
    return model
