"""Finds a model's two files in a folder, or downloads them from the Hugging Face Hub."""

from collections.abc import Container
from hashlib import file_digest, sha256
from pathlib import Path
from typing import NamedTuple

TOKENIZER = "tokenizer.json"
# Eight-bit weights first: they are a quarter of the size.
NETWORKS = (
    "onnx/model_quantized.onnx",
    "onnx/model_quint8_avx2.onnx",
    "onnx/model.onnx",
    "model_quantized.onnx",
    "model.onnx",
)


class ModelFiles(NamedTuple):
    tokenizer: Path
    network: Path

    def checksum(self) -> str:
        """Vectors can be compared only if their models have the same checksum."""
        both = sha256()
        for path in self:
            with path.open("rb") as file:
                both.update(file_digest(file, "sha256").digest())
        return both.hexdigest()[:12]


def find_model(name: str, downloads: Path) -> ModelFiles:
    """`name` is a folder's full path, or a name on the hub, which is asked only the first time."""
    if (folder := Path(name).expanduser()).is_absolute():
        if not folder.is_dir():
            raise FileNotFoundError(f"There is no folder {folder}.")
    else:
        folder = downloads / name.replace("/", "--")
        if not (folder / TOKENIZER).exists():
            _download(name, folder)
    present = [path for path in (TOKENIZER, *NETWORKS) if (folder / path).is_file()]
    return ModelFiles(folder / TOKENIZER, folder / _choose_network(name, present))


def _download(name: str, folder: Path) -> None:
    from huggingface_hub import hf_hub_download, list_repo_files

    # The tokenizer comes last, so that its presence marks a finished download.
    for path in _choose_network(name, list_repo_files(name)), TOKENIZER:
        hf_hub_download(name, path, local_dir=folder)


def _choose_network(name: str, present: Container[str]) -> str:
    if TOKENIZER not in present:
        raise FileNotFoundError(f"{name} has no {TOKENIZER}.")
    for path in NETWORKS:
        if path in present:
            return path
    raise FileNotFoundError(f"{name} has no ONNX weights, such as onnx/model.onnx.")
