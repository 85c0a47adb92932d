"""Who may see an item. Every page, feed and API call decides it here.

The public sees published items. Each `Veil` is one way in which a visitor's preferences hide some
of those: lists leave them out, and the item's own page covers it until the visitor asks.
"""

from abc import ABC, abstractmethod
from dataclasses import replace
from typing import TYPE_CHECKING, NamedTuple

import numpy as np
from django.db.models import Q, QuerySet
from django.utils.translation import gettext_lazy as _
from numpy.typing import NDArray

from content.models import Item
from content.muting import is_muted, muted_condition, muted_item_ids
from content.subjects import hidden_subject_ids
from members.models import Member
from members.preferences import Preferences

if TYPE_CHECKING:
    from django_stubs_ext import StrOrPromise

Mask = NDArray[np.bool_]


class ItemArrays(NamedTuple):
    """Published items, as the indexes in memory hold them."""

    ids: NDArray[np.integer]
    subject_ids: NDArray[np.integer]
    mature: Mask


class Veil(ABC):
    """One rule in three forms, which a property test holds equal."""

    title: "StrOrPromise"  # Stands in for the item's own, which is often its opening words.
    label: "StrOrPromise"
    question: "StrOrPromise"

    @abstractmethod
    def applies(self, preferences: Preferences) -> bool:
        """Whether these preferences use the rule. If not, the methods below are not called."""

    @abstractmethod
    def hides(self, item: Item, preferences: Preferences) -> bool: ...

    @abstractmethod
    def condition(self, preferences: Preferences) -> Q: ...

    @abstractmethod
    def mask(self, items: ItemArrays, preferences: Preferences) -> Mask: ...


class Mature(Veil):
    title = _("Something for grown-ups")
    label = _("For grown-ups")
    question = _("This one is for grown-ups. Show it anyway?")

    def applies(self, preferences: Preferences) -> bool:
        return not preferences.show_mature

    def hides(self, item: Item, preferences: Preferences) -> bool:
        return item.mature

    def condition(self, preferences: Preferences) -> Q:
        return Q(mature=True)

    def mask(self, items: ItemArrays, preferences: Preferences) -> Mask:
        return items.mature


class MutedWord(Veil):
    title = _("Something with a word that you muted")
    label = _("Has a muted word")
    question = _("This one has a word that you muted. Show it anyway?")

    def applies(self, preferences: Preferences) -> bool:
        return bool(preferences.muted_words)

    def hides(self, item: Item, preferences: Preferences) -> bool:
        return is_muted(item.stems, preferences.muted_words)

    def condition(self, preferences: Preferences) -> Q:
        return muted_condition(preferences.muted_words)

    def mask(self, items: ItemArrays, preferences: Preferences) -> Mask:
        return np.isin(items.ids, muted_item_ids(preferences.muted_words))


class HiddenSubject(Veil):
    title = _("Something from a subject that you hid")
    label = _("Hidden by your preferences")
    question = _("Your preferences hide this subject or its language. Show it anyway?")

    def applies(self, preferences: Preferences) -> bool:
        return bool(preferences.hidden_subjects or preferences.content_languages)

    def hides(self, item: Item, preferences: Preferences) -> bool:
        return item.subject_id in hidden_subject_ids(preferences)

    def condition(self, preferences: Preferences) -> Q:
        return Q(subject__in=hidden_subject_ids(preferences))

    def mask(self, items: ItemArrays, preferences: Preferences) -> Mask:
        return np.isin(items.subject_ids, hidden_subject_ids(preferences))


VEILS = (Mature(), MutedWord(), HiddenSubject())


def may_manage(member: Member, item: Item) -> bool:
    return member.can_moderate or item.uploader_id == member.pk


def may_open(item: Item, member: Member | None) -> bool:
    """Its uploader and the moderators can open an item that is not published."""
    return item.is_published or (member is not None and may_manage(member, item))


def veil_of(item: Item, preferences: Preferences) -> Veil | None:
    return next((veil for veil in _in_use(preferences) if veil.hides(item, preferences)), None)


def is_veiled(item: Item, preferences: Preferences) -> bool:
    return veil_of(item, preferences) is not None


def is_visible(item: Item, preferences: Preferences) -> bool:
    """Whether a list may show it."""
    return item.is_published and not is_veiled(item, preferences)


def visible_items(preferences: Preferences) -> QuerySet[Item]:
    """`is_visible` as a queryset."""
    hidden = [veil.condition(preferences) for veil in _in_use(preferences)]
    return Item.objects.published().filter(*[~condition for condition in hidden])


def visible_mask(items: ItemArrays, preferences: Preferences) -> Mask:
    """`is_visible` for arrays. The mask is new, so the caller may change it."""
    visible = np.ones(len(items.ids), bool)
    for veil in _in_use(preferences):
        visible &= ~veil.mask(items, preferences)
    return visible


def with_subject_shown(preferences: Preferences, subject_id: int | None) -> Preferences:
    """A visitor who asks for one subject by name gets it, even if they have hidden it."""
    hidden = hidden_subject_ids(preferences)
    if subject_id not in hidden:
        return preferences
    others = tuple(pk for pk in hidden if pk != subject_id)
    return replace(preferences, hidden_subjects=others, content_languages=())


def _in_use(preferences: Preferences) -> list[Veil]:
    return [veil for veil in VEILS if veil.applies(preferences)]
