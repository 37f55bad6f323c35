"""Word-level whitening: spreads out vectors that crowd into a narrow cone, as BERT's do."""

import hashlib
import io
import zipfile
from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path

import numpy as np

from synwmd_core.errors import InputError
from synwmd_core.models.embeddings.base import Encoded
from synwmd_core.support.arrays import Floats
from synwmd_core.support.atomic import replacing
from synwmd_core.support.versioned import StoredFormat

_FILE = StoredFormat(
    tag="",
    version=1,
    noun="whitening file",
    remedy="Make one with: synwmd whiten CORPUS --out FILE",
    most_bytes=128 << 20,
)
# The directions of least variance are mostly noise, which whitening would blow up. Chosen on STS-B dev with BERT.
_MAX_DIMENSIONS = 256
# Layer normalisation leaves a direction with no variance at all.
_RIDGE = 1e-3


@dataclass(frozen=True)
class Whitening:
    """x ↦ (x − mean) · matrix, which gives the fitted words the identity as their covariance."""

    mean: Floats
    matrix: Floats
    """(dimensions, kept dimensions); rounded to 16 bits, so that the file is small."""

    @cached_property
    def id(self) -> str:
        return hashlib.sha256(self.mean.tobytes() + self.matrix.tobytes()).hexdigest()[:16]

    def apply(self, encoded: Encoded) -> Encoded:
        if encoded.vectors.shape[1] != len(self.mean):
            raise InputError(
                f"The whitening is for {len(self.mean)} dimensions and the embedding has "
                f"{encoded.vectors.shape[1]}. Fit it again with this embedding."
            )
        vectors = ((encoded.vectors - self.mean) @ self.matrix) * encoded.known[:, None]
        return replace(encoded, vectors=vectors, unknown_length=self.matrix.shape[1] ** 0.5)

    def save(self, path: Path) -> None:
        with replacing(path) as scratch, scratch.open("wb") as file:
            np.savez_compressed(file, version=_FILE.version, mean=self.mean, matrix=self.matrix.astype(np.float16))


def fit_whitening(blocks: Iterable[Floats]) -> Whitening:
    """Fit on blocks of word vectors, (words, dimensions) each, without holding them all."""
    count = 0
    # These two take their shapes from the first block.
    total = np.zeros(1)
    products = np.zeros(1)
    for block in blocks:
        wide = block.astype(np.float64)
        count += len(wide)
        total = total + wide.sum(axis=0)
        products = products + wide.T @ wide
    if count < 2 * len(total):
        raise InputError(
            f"Whitening needs at least {2 * len(total):,} words to fit on, and there are {count:,}. Use a larger "
            "file, or the default whitening."
        )
    mean = total / count
    covariance = products / count - np.outer(mean, mean)
    ridge = max(_RIDGE * np.trace(covariance) / len(mean), 1e-8)
    covariance += np.eye(len(mean)) * ridge
    variances, axes = np.linalg.eigh(covariance)
    matrix = (axes / np.sqrt(variances))[:, -_MAX_DIMENSIONS:]
    return Whitening(mean.astype(np.float32), matrix.astype(np.float16).astype(np.float32))


def read_whitening(path: Path) -> Whitening:
    content = io.BytesIO(_FILE.bytes_at(path))
    with _FILE.reading(path.name):
        with zipfile.ZipFile(content) as archive:
            _FILE.check_size(sum(member.file_size for member in archive.infolist()), path.name)
        content.seek(0)
        with np.load(content, allow_pickle=False) as stored:
            _FILE.check_version(int(stored["version"]), path.name)
            mean, matrix = stored["mean"].astype(np.float32), stored["matrix"].astype(np.float32)
        if mean.ndim != 1 or matrix.ndim != 2 or not matrix.size or not np.isfinite(mean @ matrix).all():
            raise ValueError("wrong shape")
    return Whitening(mean, matrix)
