from participation.imports.models import AuthorSecret, ImportedAuthor
from tests.chat_exports import said, telegram_export


def test_an_authors_key_depends_on_a_secret_in_the_database_alone(run, tmp_path, settings):
    def keys_after_post(number):
        folder = telegram_export(tmp_path / str(number), [said(number, "Nikos", photo=number)])
        run("import_items", folder, "--subject", "Memes", "--public")
        return ImportedAuthor.objects.count()

    assert keys_after_post(1) == 1
    settings.SECRET_KEY = "as after a restore on another machine"
    assert keys_after_post(2) == 1
    AuthorSecret.objects.all().delete()  # As on another site.
    assert keys_after_post(3) == 2
