from functools import lru_cache
from typing import Any

from whitenoise.storage import CompressedManifestStaticFilesStorage


class StaticFiles(CompressedManifestStaticFilesStorage):  # type: ignore[misc]
    """Named by content and gzipped. Brotli, where installed, would add 20 s to a first start."""

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        # A file's URL cannot change while the process runs.
        self.url = lru_cache(maxsize=1024)(super().url)

    def create_compressor(self, **options: Any) -> Any:
        return super().create_compressor(use_brotli=False, **options)
