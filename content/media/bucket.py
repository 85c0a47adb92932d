"""Uploads in an S3-compatible store, which several hosts can share."""

from collections.abc import Iterator
from contextlib import closing, contextmanager
from tempfile import SpooledTemporaryFile
from typing import IO, Any

from boto3.exceptions import Boto3Error
from boto3.s3.transfer import TransferConfig
from botocore.config import Config
from botocore.exceptions import BotoCoreError, ClientError
from django.core.files import File
from storages.backends.s3 import S3Storage

from content.media.ranges import BLOCK_BYTES
from runtime.outages import StoreUnavailableError

IN_MEMORY_BYTES = 2_000_000
CLIENT = Config(
    # A request waits in one of few threads, so a store that is away must be given up on soon.
    connect_timeout=3,
    read_timeout=20,
    retries={"mode": "standard", "total_max_attempts": 2},
    # Many stores other than Amazon's refuse the newer checksums.
    request_checksum_calculation="when_required",
    response_checksum_validation="when_required",
)
# A killed multipart upload would leave parts that are billed but that no listing shows.
IN_ONE_REQUEST = TransferConfig(multipart_threshold=5 * 2**30, use_threads=False)


@contextmanager
def _plain_errors() -> Iterator[None]:
    try:
        yield
    except (Boto3Error, BotoCoreError, ClientError) as error:
        if isinstance(error, ClientError) and error.response["Error"]["Code"] in {
            "404",
            "NoSuchKey",
        }:
            raise FileNotFoundError(str(error)) from None
        raise StoreUnavailableError(f"The S3 store failed: {error}") from error


class BucketStorage(S3Storage):  # type: ignore[misc]
    def __init__(self, **options: Any) -> None:
        super().__init__(client_config=CLIENT, transfer_config=IN_ONE_REQUEST, **options)

    def check(self) -> None:
        """Raise unless the bucket exists and admits this site."""
        try:
            self.connection.meta.client.head_bucket(Bucket=self.bucket_name)
        except (BotoCoreError, ClientError, ValueError) as error:
            raise StoreUnavailableError(
                f"Cannot use the bucket {self.bucket_name!r}; check MYFREDDY_S3_*. {error}"
            ) from error

    def read_span(self, name: str, span: range) -> Iterator[bytes]:
        """Asks at once, so that a failure comes before the reply's headers are sent."""
        with _plain_errors():
            answer = self.bucket.Object(name).get(Range=f"bytes={span.start}-{span.stop - 1}")
        return _blocks(answer["Body"])

    @_plain_errors()
    def _open(self, name: str, mode: str = "rb") -> "File[bytes]":
        # Fetched whole now, or a decoder would take a broken connection for a broken file.
        content = SpooledTemporaryFile(IN_MEMORY_BYTES)  # noqa: SIM115
        content.writelines(_blocks(self.bucket.Object(name).get()["Body"]))
        content.seek(0)
        return File(content, name)

    @_plain_errors()
    def _save(self, name: str, content: IO[bytes]) -> str:
        return str(super()._save(name, content))

    @_plain_errors()
    def delete(self, name: str) -> None:
        super().delete(name)

    @_plain_errors()
    def size(self, name: str) -> int:
        return int(super().size(name))


def _blocks(body: Any) -> Iterator[bytes]:
    with closing(body):
        yield from body.iter_chunks(BLOCK_BYTES)
