"""Freddy at a party, where every screen must show the same remark, also after a reload."""

from django.conf import settings
from django.utils.translation import get_language

from agent.encounter import Reaction, reaction_with
from agent.library import repertoires
from agent.situation import PartyMoment, Situation
from members.visitors import Request


def party_reaction(request: Request, moment: PartyMoment, turn: int) -> Reaction:
    """Each `turn` gets the next of the moment's remarks."""
    name, language = f"party_{moment.name}", get_language()
    if language not in repertoires() or name not in repertoires()[language].by_condition:
        language = settings.LANGUAGE_CODE
    remarks = repertoires()[language].by_condition[name]
    return reaction_with(remarks[turn % len(remarks)], request, Situation(party=moment), language)
