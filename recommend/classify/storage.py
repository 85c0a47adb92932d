"""A fitted tree as named arrays, which NumPy can store without pickle."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from recommend.classify.error_stack import ErrorStack
from recommend.classify.methods import new_classifier
from recommend.classify.tree import TopicTree
from recommend.classify.vocabulary import Vocabulary

Arrays = Mapping[str, NDArray[Any]]

FORMAT = 2  # Raise it when the arrays or the terms' keys change.
_MAPS = ("parents", "only_ways", "fingerprints")


def to_arrays(tree: TopicTree) -> dict[str, NDArray[Any]]:
    arrays = {"format": np.array(FORMAT), "method": np.array(tree.method)}
    for name in _MAPS:
        arrays[name] = np.array(list(getattr(tree, name).items()), np.int64)
    for node, classifier in tree.classifiers.items():
        arrays.update(_take_apart(classifier, f"{node}:"))
    return arrays


def from_arrays(arrays: Arrays) -> TopicTree:
    if arrays.get("format") != FORMAT:
        raise ValueError("The classifier was stored by another version.")
    tree = TopicTree(str(arrays["method"]))
    for name in _MAPS:
        setattr(tree, name, dict(arrays[name].tolist()))
    nodes: dict[int, dict[str, NDArray[Any]]] = defaultdict(dict)
    for name in arrays:
        node, _, field = name.partition(":")
        if field:
            nodes[int(node)][field] = arrays[name]
    for number, fields in nodes.items():
        tree.classifiers[number] = new_classifier(tree.method)
        _fill(tree.classifiers[number], fields, "")
    return tree


def _take_apart(holder: object, prefix: str) -> Iterator[tuple[str, NDArray[Any]]]:
    for name, value in vars(holder).items():
        if isinstance(value, np.ndarray):
            yield prefix + name, value
        elif isinstance(value, csr_array):
            for part in ("data", "indices", "indptr", "shape"):
                yield f"{prefix}{name}.{part}", np.asarray(getattr(value, part))
        elif isinstance(value, Vocabulary | ErrorStack):
            yield from _take_apart(value, f"{prefix}{name}.")


def _fill(holder: object, fields: Arrays, prefix: str) -> None:
    for name, value in vars(holder).items():
        if isinstance(value, np.ndarray):
            setattr(holder, name, np.require(fields[prefix + name], requirements="W"))
        elif isinstance(value, csr_array):
            *parts, shape = (
                fields[f"{prefix}{name}.{part}"] for part in ("data", "indices", "indptr", "shape")
            )
            setattr(holder, name, csr_array(tuple(parts), shape=tuple(shape)))
        elif isinstance(value, Vocabulary | ErrorStack):
            _fill(value, fields, f"{prefix}{name}.")
