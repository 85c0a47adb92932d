"""Deleting an item that was merged into another. Its row stays, empty, so that its URL works."""

from django.db.models import CASCADE, SET_NULL, ForeignObjectRel
from django.dispatch import Signal

from content.media.storage import discard
from content.models import TALLY_FIELDS, Item, Status

KEPT_FIELDS = {"id", "status", "merged_into", "created", *TALLY_FIELDS}

# With `instance`, like `pre_delete`.
pre_redirect = Signal()


def leave_redirect(item: Item) -> None:
    """Erase all that its uploader gave. What others made on it goes to the kept item."""
    kept = Item.objects.get(pk=item.merged_into_id or 0)
    pre_redirect.send(Item, instance=item)
    item.comments.update(item=kept)
    item.captions.exclude(pk=kept.pk).update(caption_of=kept)
    item.merged_items.update(merged_into=kept)
    for relation in Item._meta.get_fields(include_hidden=True):
        if isinstance(relation, ForeignObjectRel) and not relation.many_to_many:
            rows = relation.field.model._base_manager.filter(**{relation.field.name: item})
            if relation.on_delete is SET_NULL:
                rows.update(**{relation.field.name: None})
            elif relation.on_delete is CASCADE and relation.one_to_one:
                rows.delete()  # It describes the item, as its topic and its picture's hash do.
    discard(item.stored_files)
    fields = (field for field in Item._meta.concrete_fields if field.name not in KEPT_FIELDS)
    blank = {field.attname: field.get_default() for field in fields}
    blank |= {"subject_id": kept.subject_id, "status_before_merge": Status.REMOVED}
    Item.objects.filter(pk=item.pk).change(**blank)
