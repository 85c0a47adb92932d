from members.models import Member, Visitor
from participation.accounts.erasure import erase_member, erase_visitor
from runtime.jobs import job


@job(lane="erasure", attempts=10)
def erase(visitor_id: int | None, member_id: int | None) -> None:
    if visitor := Visitor.objects.filter(pk=visitor_id or 0).first():
        erase_visitor(visitor)
    if member := Member.objects.filter(pk=member_id or 0).first():
        erase_member(member)
