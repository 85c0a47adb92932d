from agent.encounter import Reaction, encounter_of
from agent.library import image_of
from members.access import is_locked_out
from members.visitors import Request
from runtime.templating.registry import pure, template_global


@template_global
@pure
def face_url(face: str) -> str:
    return image_of(face)


@template_global
def freddys_reaction(request: Request) -> Reaction:
    # A request that is refused early has not met the visitor middleware.
    if not hasattr(request, "visitor"):
        return Reaction("smiling")
    if is_locked_out(request):  # The admin's own remarks are private too.
        return Reaction("guarding")
    return encounter_of(request).react(request)
