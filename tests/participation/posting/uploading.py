"""Post as a member's browser does."""

from django.core.files.uploadedfile import SimpleUploadedFile

from content.models import Item

JOKE = "A snail bought a sports car so that people would finally have to say he was going places."


def upload(client, content=None, name="upload.bin", **fields):
    fields = {"subject": "everything", "title": "My title"} | fields
    if content is not None:
        fields["file"] = SimpleUploadedFile(name, content)
    return client.post("/add/", fields)


def uploaded(client, content=None, **fields):
    response = upload(client, content, anyway="on", **fields)
    assert response.status_code == 302, response.context["form"].errors
    return Item.objects.latest("pk")


def stored(folder):
    return {path.name for path in folder.rglob("*") if path.is_file()}
