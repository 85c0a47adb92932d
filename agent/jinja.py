from agent.encounter import Reaction, encounter_of
from members.visitors import Request
from runtime.templating.registry import template_global


@template_global
def freddys_reaction(request: Request) -> Reaction:
    # A request that is refused early has not met the visitor middleware.
    if not hasattr(request, "visitor"):
        return Reaction("smiling")
    return encounter_of(request).react(request)
