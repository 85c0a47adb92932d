"""The result as text to paste into a chat. It names no item, guess, vote or average."""

from django.utils.formats import date_format
from django.utils.translation import gettext as _

from members.models import SiteSettings
from voting.daily.play import KNOWN, Play
from voting.daily.progress import Streak


def result_text(play: Play, streak: Streak, link: str) -> str:
    title = _("Today’s five")
    lines = [
        f"{SiteSettings.current().name} · {title} · {date_format(play.edition.day, 'j M')}",
        "".join(each.symbol for each in play.rounds),
    ]
    if play.possible_points:
        lines[-1] += f" {play.points}/{play.possible_points}"
        lines.append(f"🍊 {_('Freddy')} {play.freddys_points}")
    if play.known_count:
        lines.append(f"{KNOWN} " + _("Seen before: %(count)d") % {"count": play.known_count})
    if streak.current > 1:
        lines.append("🔥 " + _("Days in a row: %(count)d") % {"count": streak.current})
    return "\n".join([*lines, link])
