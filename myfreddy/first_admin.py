"""Setting up a site that has no admin yet, by the code that `serve` prints.

The code is signed and not stored, so every process on every host can check it. It works only
while there is no admin, and using it makes one.
"""

from collections.abc import Collection

from django.core import signing
from django.db import transaction
from django.urls import reverse
from django.utils import translation
from django.utils.crypto import get_random_string
from django.utils.translation import gettext as _

from content.models import Kind, Subject
from members.models import Member, SiteSettings
from participation.imports.models import Import, ImportType
from participation.imports.undoing import begin_undoing
from runtime import revisions
from runtime.limits import DAY
from runtime.refusals import Refusal

CODE_SECONDS = DAY
SALT = "first admin"


def has_admin() -> bool:
    return Member.objects.filter(is_superuser=True).exists()


def setup_path() -> str:
    """The code is the URL's fragment, which no browser sends to a proxy's log or in a Referer."""
    code = signing.TimestampSigner(salt=SALT, sep=".").sign(get_random_string(8))
    # A terminal would leave a final hyphen or underscore out of the link.
    return f"{reverse('setup')}#{code}0"


def is_valid_code(code: str) -> bool:
    try:
        signing.TimestampSigner(salt=SALT, sep=".").unsign(code[:-1], max_age=CODE_SECONDS)
    except signing.BadSignature:
        return False
    return True


@transaction.atomic
def set_up(admin: Member, site: SiteSettings, *, keep_starter_pack: bool) -> None:
    # It locks a row, so that of two requests the second sees the first one's admin.
    revisions.advance("first admin")
    if has_admin():
        raise Refusal(_("This site has been set up already."), status=409)
    admin.is_staff = admin.is_superuser = True
    admin.save()
    site.save()
    _trim_starter_pack(site.spoken_languages if keep_starter_pack else ())
    if not keep_starter_pack:
        _add_first_subject(site.spoken_languages[0])


def _trim_starter_pack(kept_languages: Collection[str]) -> None:
    pack = Import.objects.filter(kind=ImportType.STARTER_PACK)
    for record in pack.exclude(subject__language__in=kept_languages):
        begin_undoing(record)


def _add_first_subject(language: str) -> None:
    """The pack's subjects go with it, and nobody can post without one."""
    with translation.override(language):
        name = _("Our posts")
    Subject.objects.get_or_create(name=name, defaults={"language": language, "kinds": Kind.values})
