from participation.imports.undoing import finish_undoing
from participation.imports.uploads import import_upload, read_upload, tidy_uploads

__all__ = ["finish_undoing", "import_upload", "read_upload", "tidy_uploads"]
